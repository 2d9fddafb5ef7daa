"""Which of the shell's variables reach a backend. One that steers its tools is withheld, or it is
part of the backend's identity and stands in the record."""

import fnmatch
import functools
import os
import re
import subprocess
import sys
from collections.abc import Iterable, Mapping


def _pattern(globs: str) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, globs.split())))


# The account, the homes of tools, and the way to the network: none decides what is compiled.
_NEUTRAL = _pattern("""
    PATH HOME USER LOGNAME TMPDIR TZ TERM NO_COLOR LANG LANGUAGE LC_* XDG_* ASSAY_*
    PYTHONPATH PYTHONHOME PYTHONUSERBASE PYTHONNOUSERSITE VIRTUAL_ENV PYENV_* ASDF_* MISE_*
    CARGO_HOME RUSTUP_HOME GOPATH GOMODCACHE GOCACHE *_LICENSE_FILE
    *_PROXY *_proxy *SSL_CERT_* *_CA_BUNDLE *_CA_CERTS *_CA_CERTS_FILE *_TOKEN NETRC
    SSH_AUTH_SOCK GIT_SSH* GIT_SSL_* GIT_ASKPASS GIT_CONFIG_*
    PIP_*INDEX* PIP_*CERT PIP_*TIMEOUT PIP_*CACHE_DIR PIP_FIND_LINKS PIP_TRUSTED_HOST PIP_RETRIES
    PIP_CONFIG_FILE PIP_KEYRING_PROVIDER PIP_DISABLE_PIP_VERSION_CHECK
    UV_*INDEX* UV_FIND_LINKS UV_NATIVE_TLS UV_OFFLINE UV_CACHE_DIR
    CARGO_REGISTR* CARGO_SOURCE_* CARGO_HTTP_* CARGO_NET_* RUSTUP_DIST_SERVER RUSTUP_AUTO_INSTALL
    GOPROXY GONOPROXY GOPRIVATE GOSUMDB GONOSUMDB GOINSECURE GOAUTH GOVCS
    NPM_CONFIG_REGISTRY npm_config_registry
""")
# How a machine's own compilers and libraries are found, as after `module load`.
_LOCATING = """
    CC CXX FC CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH LD_LIBRARY_PATH LD_RUN_PATH
    CMAKE_PREFIX_PATH PKG_CONFIG_PATH GOROOT JAVA_HOME RUSTUP_TOOLCHAIN
"""
# What steers the loader, an allocator, a runtime, a compiler or a build tool.
_STEERING = _pattern(f"""
    {_LOCATING} LD LD_* GLIBC_TUNABLES MALLOC_* *_MALLOC_CONF TCMALLOC_* MIMALLOC_* *SAN_OPTIONS
    OMP_* GOMP_* KMP_* RAYON_* MKL_ENABLE_INSTRUCTIONS MKL_CBWR OPENBLAS_CORETYPE OPENSSL_ia32cap
    GOGC GOMEMLIMIT GODEBUG GOAMD64 GOEXPERIMENT CGO_* NPY_*_CPU_FEATURES
    PYTHONMALLOC PYTHONDEVMODE PYTHONTRACEMALLOC PYTHONOPTIMIZE PYTHONPERFSUPPORT PYTHON_JIT
    JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS NODE_OPTIONS BASH_ENV
    *[A-Z]FLAGS *[A-Z]FLAGS_* LDLIBS LIBS LOADLIBES CPP AR AS NM RANLIB STRIP OPT TARGET_ARCH
    CC_* CXX_* HOST_CC HOST_CXX TARGET_CC TARGET_CXX CUDACXX CUDAHOSTCXX NVCC_* CRATE_CC_*
    GCC_* COMPILER_PATH CCC_OVERRIDE_OPTIONS CCACHE_* SCCACHE_* ZIG_* CONDA_BUILD* NIX_HARDENING_*
    MAKE MAKEFILES MAKEOVERRIDES VPATH CONFIG_SITE CMAKE_* MESON_* SKBUILD_* PKG_CONFIG*
    RUSTC* CARGO_* GOARCH GOOS GOENV GOWORK GOTOOLCHAIN GOFIPS140 GOARM* GO386 GO_* GCCGO
    PIP_NO_BINARY PIP_CONFIG_SETTINGS UV_NO_BINARY*
""")


def neutral() -> dict[str, str]:
    """All that a built-in backend gets unrecorded."""
    return {name: value for name, value in os.environ.items() if _NEUTRAL.match(name)}


def not_steering() -> dict[str, str]:
    """An outside backend gets these too, since it may have settings of its own."""
    return {name: value for name, value in os.environ.items() if not _STEERING.match(name)}


def recorded(asked_for: Iterable[str], *, machines_tools: bool) -> dict[str, str]:
    """Those that may change a time, and that the backend cannot do without."""
    names = [*asked_for, *(_LOCATING.split() if machines_tools else ())]
    if not machines_tools and os.environ.get("LD_LIBRARY_PATH") and _python_needs_library_path():
        names.append("LD_LIBRARY_PATH")
    return {name: os.environ[name] for name in sorted(names) if os.environ.get(name)}


def without_home(variables: Mapping[str, str]) -> dict[str, str]:
    """Records get published, and should not name their user."""
    home = re.compile(rf"(?<![^:\s=]){re.escape(os.environ.get('HOME') or '~')}(?![\w.-])")
    return {name: home.sub("~", value) for name, value in variables.items()}


@functools.cache
def _python_needs_library_path() -> bool:
    """A cluster's Python may not start without it, and every command starts under this Python."""
    probe = [sys.executable, "-c", "import ctypes, numpy"]
    return subprocess.run(probe, env=neutral(), capture_output=True).returncode != 0
