"""How a backend must turn down a protocol that it does not speak, and how it must end."""

import sys
import tempfile
from pathlib import Path

from fhe_assay.provision.backend import Backend
from fhe_assay.running.connection import Connection, Launch, Refused
from fhe_assay.schema.protocol import SetupRequest
from fhe_assay.system.errors import BackendError
from fhe_assay.workload.contract import Skip

_TIMEOUT_SECONDS = 60
_FUTURE_VERSION = 999


def protocol_fault(backend: Backend, opening: SetupRequest) -> str:
    """`opening` is a set-up of one of the backend's workloads."""
    request = opening.model_copy(update={"protocol": _FUTURE_VERSION})
    launch = Launch(backend.name, backend.expand(backend.manifest.run), backend.environment(1))
    remedy = "answer a request of an unknown protocol version with the status `error`, saying so"
    with tempfile.TemporaryDirectory(prefix="assay-") as scratch:
        folder = Path(scratch, request.role)
        channel = Connection(launch, request, folder, sys.stderr.buffer, _TIMEOUT_SECONDS)
        try:
            channel.setup()
        except (Refused, Skip) as refusal:
            if not any(word in str(refusal).lower() for word in ("protocol", "version")):
                return f"given version {_FUTURE_VERSION}, {refusal}; {remedy}"
        except BackendError as error:
            return f"{error}; docs/protocol.md describes version 1"
        else:
            return f"it accepted the unknown protocol version {_FUTURE_VERSION}; {remedy}"
        finally:
            ending = channel.close()
    return f"at the end of its input it {ending}; exit with status 0" if ending.status else ""
