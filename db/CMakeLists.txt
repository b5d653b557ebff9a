find_package(SQLiteCpp CONFIG REQUIRED)
levelsmith_require(SQLiteCpp "${SQLiteCpp_VERSION}" 3.2)
find_package(SQLite3 3.37 REQUIRED)

levelsmith_folder(db USES engine/design/generate formats games PRIVATE SQLiteCpp SQLite::SQLite3)
file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
levelsmith_embed(levelsmith_db migration_files ${CMAKE_CURRENT_SOURCE_DIR}/migrations ${migrations})
levelsmith_folder(db/curation USES db output/packs)
