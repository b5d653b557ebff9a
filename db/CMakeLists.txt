find_package(SQLiteCpp CONFIG REQUIRED)
levelsmith_require(SQLiteCpp "${SQLiteCpp_VERSION}" 3.2)
find_package(SQLite3 3.37 REQUIRED)

file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
levelsmith_embed(migration_files ${CMAKE_CURRENT_SOURCE_DIR}/migrations ${migrations})

levelsmith_folder(db IN output USES output/arranging PRIVATE SQLiteCpp SQLite::SQLite3 levelsmith_migration_files)
levelsmith_folder(db/curation IN output USES db)
