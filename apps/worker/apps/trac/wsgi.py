"""Trac, with its static files served as a web server in front of it would."""

import gc
import os
from pathlib import Path

import trac
from trac.env import open_environment
from trac.web.main import dispatch_request
from whitenoise import WhiteNoise

os.environ["TRAC_ENV"] = os.environ["DATA"]
application = WhiteNoise(
    dispatch_request,
    root=Path(trac.__file__).with_name("htdocs"),
    prefix="chrome/common/",
    max_age=365 * 24 * 3600,
)

# Trac collects all garbage after each request. This spares it what is loaded for good.
open_environment(use_cache=True)
gc.freeze()
