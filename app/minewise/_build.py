"""A step of the build, which setuptools runs: depend on ms-toollib wherever it has a wheel.

Building ms-toollib takes Rust. No environment marker tells a free-threaded Python from the usual one, or a
32-bit ARM Python from its 64-bit kernel, so pyproject.toml names only the cases that are always safe.
"""

import platform
import sys
import sysconfig

from setuptools.command.egg_info import egg_info

WHEELS = {
    ("darwin", "x86_64"),
    ("darwin", "arm64"),
    ("linux", "x86_64"),
    ("linux", "aarch64"),
    ("win32", "AMD64"),
}


class EggInfo(egg_info):  # type: ignore[misc]
    """Writes the metadata, with the `replays` extra as a dependency for a Python like this one."""

    def run(self) -> None:
        usual = sys.implementation.name == "cpython" and not sysconfig.get_config_var("Py_GIL_DISABLED")
        if usual and sys.maxsize > 2**32 and (sys.platform, platform.machine()) in WHEELS:
            like_this = (
                f"python_version == '{sysconfig.get_python_version()}' and implementation_name == 'cpython' "
                f"and sys_platform == '{sys.platform}' and platform_machine == '{platform.machine()}'"
            )
            project = self.distribution
            added = [f"{requirement}; {like_this}" for requirement in project.extras_require["replays"]]
            project.install_requires = list(dict.fromkeys([*project.install_requires, *added]))
            project.metadata.install_requires = project.install_requires
        super().run()
