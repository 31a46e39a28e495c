"""The optional compiled build: HATCH_BUILD_HOOKS_ENABLE=true pip install .

mypyc compiles the modules that pyproject.toml lists. It works in a copy, since a compiled module
left in the checkout would hide every later change to its source.
"""

import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_C_FLAGS = (
    "-ffp-contract=off",  # a fused multiply and add rounds once, where Python rounds twice
    "-fvisibility=hidden",  # so that calls between the modules can be inlined
)


class CompiledEngine(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise ValueError("An editable install cannot be compiled. Install without -e.")
        self._copy = TemporaryDirectory()
        copy = Path(self._copy.name)
        shutil.copytree(Path(self.root, "nbsim"), copy / "nbsim")
        with chdir(copy):
            _compile(self.config["modules"])
        built = copy / "built"
        for path in built.rglob("*.*"):
            build_data["force_include"][str(path)] = path.relative_to(built).as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._copy.cleanup()


def _compile(modules: list[str]) -> None:
    from mypyc.build import mypycify
    from setuptools import setup

    paths = [f"nbsim/{name.replace('.', '/')}.py" for name in modules]
    flags = ["--ignore-missing-imports", "--follow-imports=silent"]
    extensions = mypycify(
        [*flags, *paths], opt_level="3", debug_level="0", group_name="nbsim.engine"
    )
    for extension in extensions:
        extension.extra_compile_args = [*extension.extra_compile_args, *_C_FLAGS]
    setup(ext_modules=extensions, packages=[], script_args=["build_ext", "--build-lib", "built"])
