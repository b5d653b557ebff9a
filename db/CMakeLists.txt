find_package(SQLiteCpp CONFIG REQUIRED)
find_package(SQLite3 3.37 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
add_library(levelsmith_db STATIC ${sources})
levelsmith_embed(levelsmith_db migration_files ${CMAKE_CURRENT_SOURCE_DIR}/migrations ${migrations})
target_include_directories(levelsmith_db PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(levelsmith_db PUBLIC levelsmith_lib PRIVATE SQLiteCpp SQLite::SQLite3)
