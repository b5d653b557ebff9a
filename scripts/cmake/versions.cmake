# Names a tool or library that is too old. Configuring goes on, so that one run names them all, and then fails.
function(levelsmith_require name found least)
  if(found AND found VERSION_LESS least)
    message(SEND_ERROR "${name} ${found} is too old: levelsmith needs ${least} or later. Debian 12 has all it needs.")
  endif()
endfunction()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  levelsmith_require(g++ "${CMAKE_CXX_COMPILER_VERSION}" 12)
endif()
