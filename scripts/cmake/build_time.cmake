# What keeps the build short: most of a file's time goes on its headers, and most code is not worth optimising hard.

# In a unity build, the files of one folder are compiled as one. Those that match `ALONE` are slow enough to
# deserve a core each.
function(levelsmith_unite_by_folder target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" ALONE "")
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    if(NOT arg_ALONE OR NOT source MATCHES "${arg_ALONE}")
      get_filename_component(folder ${source} ABSOLUTE)
      get_filename_component(folder ${folder} DIRECTORY)
      get_filename_component(folder ${folder} NAME)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endif()
  endforeach()
endfunction()

# For code that no search, rating or reading waits on.
function(levelsmith_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-O0>)
endfunction()

# For tests, which spend their time in the library.
function(levelsmith_leave_unoptimised target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release,Sanitize>:-O0>)
endfunction()
