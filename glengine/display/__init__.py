"""The display tree and the store beneath it. Nothing here touches OpenGL."""
