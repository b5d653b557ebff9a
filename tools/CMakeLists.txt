find_package(CLI11 CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

levelsmith_folder(cli/terminal USES engine/core)
levelsmith_folder(cli/arguments USES cli/terminal PRIVATE CLI11::CLI11 tomlplusplus::tomlplusplus)
levelsmith_folder(cli/options USES cli/arguments db/curation engine/calibration output/booklet PRIVATE TBB::tbb)
levelsmith_folder(cli/play USES cli/options)
levelsmith_folder(web/server USES cli/options engine/design/validate output/explanation PRIVATE PkgConfig::httplib TBB::tbb)
levelsmith_folder(cli/commands USES cli/play web/server output/reports output/tiled PUBLIC TBB::tbb)
levelsmith_folder(cli/manual USES cli/commands)
levelsmith_folder(cli USES cli/commands)
target_compile_definitions(levelsmith_cli PRIVATE LEVELSMITH_VERSION="${PROJECT_VERSION}")

file(GLOB_RECURSE player CONFIGURE_DEPENDS web/player/*.js web/player/*.css web/player/*.html)
levelsmith_embed(levelsmith_cli_options player_files ${CMAKE_CURRENT_SOURCE_DIR}/web/player ${player})
file(GLOB workbench CONFIGURE_DEPENDS web/workbench/*)
levelsmith_embed(levelsmith_web_server workbench_files ${CMAKE_CURRENT_SOURCE_DIR}/web/workbench ${workbench})

add_executable(levelsmith cli/main.cpp)
target_link_libraries(levelsmith PRIVATE levelsmith_cli)

# The man page and the completions come from the commands' own definitions.
add_executable(write_manual cli/manual/main.cpp)
levelsmith_optimise_lightly(write_manual)
target_compile_definitions(write_manual PRIVATE LEVELSMITH_VERSION="${PROJECT_VERSION}")
target_link_libraries(write_manual PRIVATE levelsmith_cli_manual)
set(manual manual/levelsmith.1 manual/levelsmith.bash manual/levelsmith.fish manual/_levelsmith)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/manual)
add_custom_command(OUTPUT ${manual} COMMAND write_manual DEPENDS write_manual
  WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/manual COMMENT "Writing the man page and the completions")
add_custom_target(manual_files ALL DEPENDS ${manual})
