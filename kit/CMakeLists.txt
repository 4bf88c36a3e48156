# Portable C that knows no scene: meshes to draw, and small helpers.
palpa_module(palpa_kit palpa)
