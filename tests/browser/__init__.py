"""Canvas scenes, and the pictures that Chromium's Canvas 2D draws of them.

After adding or changing a scene, run `python -m tests.browser [SCENE ...]` and look at the result.
"""

from pathlib import Path

PICTURES = Path(__file__).with_name("pictures")
