"""The user's own chain, put in order and measured. No signature or date is checked."""

from dataclasses import replace
from pathlib import Path

from nbsim.core.errors import InputError, Place
from nbsim.crypto.chain_file import Entry, read_entries
from nbsim.crypto.material import Algorithm, Certificate, Chain


def measure_chain(path: Path, key: str) -> Chain:
    """All of the file's certificates are sent, a root too, as a server given the file would."""
    entries = read_entries(path, key)
    leaves = _leaves(entries)
    if len(leaves) != 1:
        problem = f"holds {len(leaves)} certificates that could be the leaf; a chain has one."
        raise InputError(problem, [key], Place(path))
    sent = tuple(_with_signer(entry, entries) for entry in _from_leaf_up(leaves[0], entries))
    proof_bytes = _proof_bytes(sent[0].key, sent)
    if not proof_bytes:
        problem = (
            f"the leaf's key is of a kind that nbsim does not know ({sent[0].key.name}), "
            "so the length of its signatures is unknown."
        )
        raise InputError(problem, [key], Place(path))
    return Chain(sent, root=None, proof_bytes=proof_bytes, source="measured")


def _issued(issuer: Entry, subject: Entry) -> bool:
    if issuer is subject or issuer.subject != subject.issuer:
        return False
    if subject.is_authority and subject.subject == subject.issuer:
        return False
    return None in (issuer.key_id, subject.issuer_key_id) or issuer.key_id == subject.issuer_key_id


def _leaves(entries: list[Entry]) -> list[Entry]:
    ends = [entry for entry in entries if not any(_issued(entry, other) for other in entries)]
    return [entry for entry in ends if not entry.is_authority] or ends


def _from_leaf_up(leaf: Entry, entries: list[Entry]) -> list[Entry]:
    ordered = [leaf]
    for subject in ordered:
        ordered += [each for each in entries if each not in ordered and _issued(each, subject)]
    return ordered + [each for each in entries if each not in ordered]


def _with_signer(entry: Entry, entries: list[Entry]) -> Certificate:
    """The issuer's own certificate names its curve, which a signature only hints at."""
    certificate = entry.certificate
    issuers = [each for each in entries if _issued(each, entry)]
    if entry.subject == entry.issuer:
        issuers.append(entry)
    keys = (each.certificate.key for each in issuers)
    curve = next((key for key in keys if key.family == certificate.signer.family == "ECDSA"), None)
    return replace(certificate, signer=curve or certificate.signer)


def _proof_bytes(leaf_key: Algorithm, sent: tuple[Certificate, ...]) -> int:
    """For an unknown algorithm, a certificate that it signed shows the length."""
    signers = (each.signer for each in sent if each.signer.name == leaf_key.name)
    return leaf_key.output_bytes or next((signer.output_bytes for signer in signers), 0)
