# Mesh export. Its user supplies jansson and the writing of files: io/ or the page does.
palpa_module(palpa_export palpa_workshop)
target_compile_definitions(palpa_export PRIVATE _DEFAULT_SOURCE)
