"""Certificate chains as PEM files. A last line marks each as nbsim's own, and so replaceable."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from nbsim.core.errors import InputError, Place
from nbsim.crypto.forms import CertificateForm
from nbsim.crypto.keys import KeySource
from nbsim.crypto.material import Chain
from nbsim.crypto.pem import chain_pem, pem
from nbsim.handshake.handshake import Handshake
from nbsim.study.folder import file_name_part, replacing

_MARK = "Written by nbsim sizes, for measuring only. Sizes:"


class _Origin(NamedTuple):
    side: Literal["server", "client"]
    label: str
    seed: int


def write_chains(
    handshakes: Iterable[tuple[str, Handshake, int]], out: Path, overwrite: bool, with_keys: bool
) -> list[Path]:
    """Write the chains into a folder, or the only one to a `.pem` file.

    Each handshake comes with its label and its seed, from which a leaf's key is made again.
    """
    chains: dict[Chain, _Origin] = {}
    for label, handshake, seed in handshakes:
        sides = _Origin("server", label, seed), _Origin("client", label, seed)
        for origin, chain in zip(sides, (handshake.chain, handshake.client_chain), strict=True):
            if chain and chain.sent:
                chains.setdefault(chain, origin)
    if not chains:
        raise InputError("this handshake has no certificates to write.", place=Place("--out"))
    if out.suffix.casefold() != ".pem":
        files = {out / name: text for name, text in _folder_contents(chains, with_keys).items()}
        present = [each for each in out.iterdir() if each.name[0] != "."] if out.exists() else []
    elif len(chains) == 1:
        ((chain, origin),) = chains.items()
        key = _leaf_key(chain, origin) if with_keys else ""
        files = {out: _marked(chain_pem(chain) + key, chain)}
        present = [out] if out.exists() else []
    else:
        raise InputError(f"there are {len(chains)} chains; name a folder.", place=Place("--out"))
    for stale in _replaceable(present, files, overwrite):
        stale.unlink()
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(text)
    return list(files)


def _folder_contents(chains: dict[Chain, _Origin], with_keys: bool) -> dict[str, str]:
    sides = [origin.side for origin in chains.values()]
    files = {}
    for index, (chain, origin) in enumerate(chains.items(), start=1):
        stem = "client-" * (origin.side == "client")
        if sides.count(origin.side) > 1:
            stem = f"{index}-{file_name_part(origin.label)}-{stem}"
        files[f"{stem}chain.pem"] = _marked(chain_pem(chain), chain)
        if chain.root:
            files[f"{stem}root.pem"] = _marked(pem(chain.root.der), chain)
        if with_keys:
            files[f"{stem}key.pem"] = _marked(_leaf_key(chain, origin), chain)
    return files


def _leaf_key(chain: Chain, origin: _Origin) -> str:
    if chain.source != "live":
        problem = f"only a live chain has a key, and this one is {chain.source}. Try --sizes live."
        raise InputError(problem, place=Place("--keys"))
    with KeySource("live", origin.seed, lambda notice: None) as keys:
        return keys.leaf_key_pem([chain.sent[0].key], CertificateForm(purpose=origin.side))


def _marked(text: str, chain: Chain) -> str:
    return f"{text}{_MARK} {chain.source}.\n"


def _replaceable(present: list[Path], files: dict[Path, str], overwrite: bool) -> list[Path]:
    """nbsim's earlier files. Raises if anything is in the way."""
    own = {path: text for path in present if _MARK in (text := _text_of(path))}
    for path in present:
        if path not in own and (path in files or not own or not overwrite):
            problem = "nbsim did not write this, and leaves it alone. Choose another --out."
            raise InputError(problem, place=Place(path))
        if path in own and own[path] != files.get(path) and not overwrite:
            raise InputError("this is another chain; --overwrite replaces it.", place=Place(path))
    return list(own)


def _text_of(path: Path) -> str:
    is_pem = path.suffix.casefold() == ".pem" and path.is_file()
    return path.read_text(encoding="latin-1") if is_pem else ""
