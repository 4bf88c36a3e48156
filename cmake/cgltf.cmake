# Sets PALPA_CGLTF_FOLDER to a folder that holds cgltf.h: an installed copy, or else Debian 13's,
# fetched to .deps/ through the mirror that apt already uses. Debian has no package of cgltf itself,
# and ships the header in the source package of meshoptimizer.
set(cgltf_prefix ${PROJECT_SOURCE_DIR}/.deps/cgltf)
set(cgltf_archive pool/main/m/meshoptimizer/meshoptimizer_0.22+dfsg.orig.tar.xz)
set(cgltf_sha256 eafe61c2e8840874cb9204f19fc9553d93221f722182ce79c0a1f8d960292470)

function(palpa_fetch_cgltf)
  set(advice "Install cgltf 1.15 or later, or set PALPA_CGLTF_FOLDER to a folder that holds its cgltf.h.")
  execute_process(COMMAND apt-get indextargets --format "$(REPO_URI)" "Origin: Debian" "Label: Debian"
                  OUTPUT_VARIABLE mirrors)
  string(REGEX MATCH "^[^\n]+" mirror "${mirrors}")
  if(NOT mirror)
    message(FATAL_ERROR "cgltf was not found, and apt knows no Debian mirror to fetch it from; "
                        "apt-get update may mend that. ${advice}")
  endif()
  message(STATUS "Unpacking Debian 13's cgltf.h into ${cgltf_prefix}")
  # Several builds may be configured at once.
  file(LOCK ${cgltf_prefix} DIRECTORY GUARD FUNCTION)
  set(partial ${cgltf_prefix}/partial)
  file(REMOVE_RECURSE ${partial})
  file(MAKE_DIRECTORY ${partial})
  # apt's own downloader follows its settings for proxies, and checks the sum.
  execute_process(COMMAND /usr/lib/apt/apt-helper download-file ${mirror}${cgltf_archive}
                          ${partial}/source.tar.xz SHA256:${cgltf_sha256}
                  RESULT_VARIABLE status OUTPUT_VARIABLE said ERROR_VARIABLE said)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "cgltf could not be fetched:\n${said}${advice}")
  endif()
  file(ARCHIVE_EXTRACT INPUT ${partial}/source.tar.xz DESTINATION ${partial} PATTERNS */extern/cgltf.h)
  file(GLOB header ${partial}/*/extern/cgltf.h)
  file(RENAME ${header} ${cgltf_prefix}/cgltf.h)
  file(REMOVE_RECURSE ${partial})
endfunction()

find_path(PALPA_CGLTF_FOLDER cgltf.h PATH_SUFFIXES cgltf DOC "The folder that holds cgltf.h")
if(EXISTS ${PALPA_CGLTF_FOLDER}/cgltf.h)
  # The header has no macro for its version, and older ones do not read WebP textures.
  file(STRINGS ${PALPA_CGLTF_FOLDER}/cgltf.h cgltf_is_recent REGEX webp_image LIMIT_COUNT 1)
endif()
if(NOT cgltf_is_recent)
  if(NOT EXISTS ${cgltf_prefix}/cgltf.h)
    palpa_fetch_cgltf()
  endif()
  set(PALPA_CGLTF_FOLDER ${cgltf_prefix})
endif()
