"""Certificate chains as PEM files. A last line marks each as nbsim's own, and so replaceable."""

from collections.abc import Iterable
from pathlib import Path

from nbsim.core.errors import InputError, Place
from nbsim.crypto.material import Chain
from nbsim.crypto.pem import chain_pem, pem
from nbsim.handshake.handshake import Handshake
from nbsim.study.folder import file_name_part, replacing

_MARK = "Written by nbsim sizes, for measuring only. Sizes:"


def write_chains(
    handshakes: Iterable[tuple[str, Handshake]], out: Path, overwrite: bool
) -> list[Path]:
    """Write the labelled handshakes' chains into a folder, or the only one to a `.pem` file."""
    chains: dict[Chain, tuple[str, str]] = {}
    for label, handshake in handshakes:
        for side, chain in (("", handshake.chain), ("client-", handshake.client_chain)):
            if chain and chain.sent:
                chains.setdefault(chain, (side, label))
    if not chains:
        raise InputError("this handshake has no certificates to write.", place=Place("--out"))
    if out.suffix.casefold() != ".pem":
        files = {out / name: text for name, text in _folder_contents(chains).items()}
        present = [each for each in out.iterdir() if each.name[0] != "."] if out.exists() else []
    elif len(chains) == 1:
        (chain,) = chains
        files = {out: _marked(chain_pem(chain), chain)}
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


def _folder_contents(chains: dict[Chain, tuple[str, str]]) -> dict[str, str]:
    sides = [side for side, _ in chains.values()]
    files = {}
    for index, (chain, (side, label)) in enumerate(chains.items(), start=1):
        stem = f"{index}-{file_name_part(label)}-{side}" if sides.count(side) > 1 else side
        files[f"{stem}chain.pem"] = _marked(chain_pem(chain), chain)
        if chain.root:
            files[f"{stem}root.pem"] = _marked(pem(chain.root.der), chain)
    return files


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
