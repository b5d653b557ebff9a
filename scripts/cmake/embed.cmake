# levelsmith_embed(<function> <base folder> <files>...)
#
# Builds the files into the library levelsmith_<function>, as `std::span<const EmbeddedFile> levelsmith::<function>()`,
# which its user declares (see engine/core/embedded.hpp). Names are relative to the base folder, in the order given.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(levelsmith_embed function base)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/${function}.cpp)
    add_custom_command(OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -Doutput=${output} -Dfunction=${function} -Dbase=${base} "-Dfiles=${ARGN}"
        -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding ${function}" VERBATIM)
    add_library(levelsmith_${function} STATIC ${output})
    target_include_directories(levelsmith_${function} PRIVATE ${PROJECT_SOURCE_DIR}/lib)
    target_compile_options(levelsmith_${function} PRIVATE -Wno-overlength-strings)
  endfunction()
  return()
endif()

set(entries "")
foreach(file IN LISTS files)
  get_filename_component(file ${file} ABSOLUTE BASE_DIR ${base})
  file(RELATIVE_PATH name ${base} ${file})
  file(SIZE ${file} size)
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE ${output} "#include \"engine/core/embedded.hpp\"

namespace levelsmith {

std::span<const EmbeddedFile> ${function}() {
  static constexpr EmbeddedFile files[] = {
${entries}  };
  return files;
}

}  // namespace levelsmith
")
