"""What the crypto tests share."""

from nbsim.crypto.forms import CertificateForm
from nbsim.handshake.tls.stack import load_stack

CLIENT_FORM = load_stack("openssl-lean", "tls1.3").client_certificates
STUDY_FORM = CertificateForm.model_validate(
    {
        "organization": None,
        "leaf": {"name": "oqstest CA", "version": 1},
        "intermediate": {
            "name": "oqstest CA",
            "extensions": ["subject_key_id", "authority_key_id", "basic_constraints"],
        },
        "root": {"name": "oqstest CA"},
    }
)


def sizes(chain):
    return [len(certificate.der) for certificate in chain.sent]
