find_package(CLI11 CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)

# Everything but main(), so that tests can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/tools/((manual/)?main\\.cpp|(benchmarks|api|tutorial)/.*)$")
add_library(levelsmith_tools STATIC ${sources})
set_target_properties(levelsmith_tools PROPERTIES UNITY_BUILD_BATCH_SIZE 24)
levelsmith_optimise_lightly(levelsmith_tools)
target_include_directories(levelsmith_tools PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(levelsmith_tools PUBLIC levelsmith_db levelsmith_engine_calibration levelsmith_engine_design_generate
  levelsmith_output_booklet levelsmith_output_reports TBB::tbb PRIVATE CLI11::CLI11)
file(GLOB_RECURSE player CONFIGURE_DEPENDS web/player/*.js web/player/*.css web/player/*.html)
levelsmith_embed(levelsmith_tools player_files ${CMAKE_CURRENT_SOURCE_DIR}/web/player ${player})

add_executable(levelsmith main.cpp)
levelsmith_optimise_lightly(levelsmith)
target_compile_definitions(levelsmith PRIVATE LEVELSMITH_VERSION="${PROJECT_VERSION}")
target_link_libraries(levelsmith PRIVATE levelsmith_tools)

# The man page and the completions come from the commands' own definitions.
add_executable(write_manual manual/main.cpp)
levelsmith_optimise_lightly(write_manual)
target_compile_definitions(write_manual PRIVATE LEVELSMITH_VERSION="${PROJECT_VERSION}")
target_link_libraries(write_manual PRIVATE levelsmith_tools)
set(manual manual/levelsmith.1 manual/levelsmith.bash manual/levelsmith.fish manual/_levelsmith)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/manual)
add_custom_command(OUTPUT ${manual} COMMAND write_manual DEPENDS write_manual
  WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/manual COMMENT "Writing the man page and the completions")
add_custom_target(manual_files ALL DEPENDS ${manual})
