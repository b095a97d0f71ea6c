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
    import/clock_times.cpp
    import/column_order.cpp
    import/levels_between.cpp
    import/surface_finder.cpp
    import/table_header.cpp
    import/track_frames.cpp
    import/track_levels.cpp
    import/track_storeys.cpp
    import/walking_check.cpp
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
    import/ifc/helper_process.cpp
    import/ifc/model.cpp
    import/ifc/scenario_of_model.cpp
    import/plan/crowds.cpp
    import/plan/drawn_stairs.cpp
    import/plan/given_floor.cpp
    import/plan/importer.cpp
    import/plan/ledger.cpp
    import/plan/notes.cpp
    import/plan/occupancy.cpp
    import/plan/outdoors.cpp
    import/plan/rooms.cpp
    import/plan/scan.cpp
    import/plan/sealed_rooms.cpp
    import/plan/sheet.cpp
    import/plan/shell.cpp
    import/plan/stacking.cpp
    import/plan/storeys.cpp
    import/plan/straightening.cpp
    import/plan/structure.cpp
    import/plan/symbols.cpp
    import/plan/unit_choice.cpp
    import/plan/ways_out.cpp)
add_library(Throng::import ALIAS throng_import)
throng_group_by_folder(throng_import)
foreach(folder building dxf ifc plan)
    get_target_property(sources throng_import SOURCES)
    list(FILTER sources INCLUDE REGEX "^import/${folder}/")
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP UnifiedSource_${folder})
endforeach()
target_link_libraries(throng_import
    PUBLIC Throng::core
    PRIVATE GDAL::GDAL HighFive::HighFive nlohmann_json::nlohmann_json SQLiteCpp TBB::tbb ZLIB::ZLIB ${CMAKE_DL_LIBS})

# The Python program that reads IFC goes into the library as text.
block()
    set(helper ${CMAKE_CURRENT_LIST_DIR}/ifc/helper)
    file(GLOB files CONFIGURE_DEPENDS ${helper}/*.py)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files} ${helper}/requirements.txt)
    foreach(file IN LISTS files)
        cmake_path(GET file FILENAME name)
        file(READ ${file} content)
        string(APPEND sources_text "{\"${name}\", R\"python(${content})python\"},\n")
    endforeach()
    file(STRINGS ${helper}/requirements.txt requirement LIMIT_COUNT 1)
    file(CONFIGURE OUTPUT ifc/ifc_helper.inc CONTENT "@sources_text@" @ONLY)
    set_source_files_properties(import/ifc/helper_process.cpp PROPERTIES
        INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/ifc
        COMPILE_DEFINITIONS THRONG_IFC_REQUIREMENT="${requirement}")
endblock()
