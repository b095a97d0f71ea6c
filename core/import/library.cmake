find_package(GDAL REQUIRED CONFIG)
find_package(HighFive REQUIRED)
find_package(ZLIB REQUIRED)
add_library(throng_import STATIC
    import/drawing.cpp
    import/entity.cpp
    import/floor_file.cpp
    import/gdal_file.cpp
    import/layer_roles.cpp
    import/line_reader.cpp
    import/map_reader.cpp
    import/tracing.cpp
    import/track_files.cpp
    import/track_history.cpp
    import/track_table.cpp
    import/units.cpp
    import/building/gaps.cpp
    import/building/layout.cpp
    import/building/linework.cpp
    import/building/marks.cpp
    import/building/pockets.cpp
    import/building/wall_faces.cpp
    import/building/walls.cpp
    import/dxf/hatches.cpp
    import/dxf/reader.cpp
    import/dxf/records.cpp
    import/dxf/shapes.cpp
    import/dxf/splines.cpp
    import/plan/crowds.cpp
    import/plan/given_floor.cpp
    import/plan/importer.cpp
    import/plan/ledger.cpp
    import/plan/notes.cpp
    import/plan/outdoors.cpp
    import/plan/rooms.cpp
    import/plan/scan.cpp
    import/plan/sealed_rooms.cpp
    import/plan/sheet.cpp
    import/plan/storeys.cpp
    import/plan/straightening.cpp
    import/plan/structure.cpp
    import/plan/symbols.cpp
    import/plan/unit_choice.cpp
    import/plan/ways_out.cpp)
add_library(Throng::import ALIAS throng_import)
throng_group_by_folder(throng_import)
foreach(folder building dxf plan)
    get_target_property(sources throng_import SOURCES)
    list(FILTER sources INCLUDE REGEX "^import/${folder}/")
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP UnifiedSource_${folder})
endforeach()
target_link_libraries(throng_import
    PUBLIC Throng::core
    PRIVATE GDAL::GDAL HighFive::HighFive nlohmann_json::nlohmann_json SQLiteCpp TBB::tbb ZLIB::ZLIB)
