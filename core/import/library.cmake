find_package(GDAL REQUIRED CONFIG)
find_package(HighFive REQUIRED)
find_package(ZLIB REQUIRED)
add_library(throng_import STATIC
    import/drawing.cpp
    import/floor_file.cpp
    import/line_reader.cpp
    import/plan_import.cpp
    import/tracing.cpp
    import/track_files.cpp
    import/track_history.cpp
    import/track_table.cpp
    import/units.cpp
    import/walls.cpp)
add_library(Throng::import ALIAS throng_import)
throng_group_by_folder(throng_import)
target_link_libraries(throng_import
    PUBLIC Throng::core
    PRIVATE GDAL::GDAL HighFive::HighFive nlohmann_json::nlohmann_json SQLiteCpp TBB::tbb ZLIB::ZLIB)
