# cmake -DARCHIVE=FILE -DNM=PROGRAM -DOBJCOPY=PROGRAM -DPREFIX=TEXT -P prefix_symbols.cmake
#
# A static library cannot hide the names that its files share, and a host may have a map_put of its
# own. So each gets a prefix. Unlike merging the files, that lets a linker take only those it needs.
execute_process(COMMAND ${NM} --extern-only --defined-only --portability ${ARCHIVE}
                OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
# A leading underscore is the compiler's own name, or a C++ one, which has its namespace.
string(REGEX MATCHALL "\n[A-Za-z][A-Za-z0-9_.]* [BDGRSTi] " names "\n${listing}")
list(TRANSFORM names REPLACE "^\n([^ ]+) . $" "\\1")
list(FILTER names EXCLUDE REGEX "^palpa_")
list(REMOVE_DUPLICATES names)
list(TRANSFORM names REPLACE ".+" "--redefine-sym=\\0=${PREFIX}\\0")
if(names)
  execute_process(COMMAND ${OBJCOPY} ${names} ${ARCHIVE} COMMAND_ERROR_IS_FATAL ANY)
endif()
