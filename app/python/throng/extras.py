"""The libraries that only some calls need."""

import importlib
from typing import Any


def require(module: str, purpose: str) -> Any:
    """Imports a module, or says what to install for it."""
    package = module.partition(".")[0]
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] != package:
            raise
        message = f"{purpose} needs {package}. Install it with: pip install {package}"
        raise ModuleNotFoundError(message, name=package) from None
