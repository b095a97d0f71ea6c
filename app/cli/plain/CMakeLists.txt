# throng-plain is the command line without VTK, Qt and Cairo, for the wheel. It has the same commands, and the
# sources of ui/ that check requests and write tables and reports. A definition in stand_ins.cpp replaces that
# of ui/, and the linker drops what is then out of reach. If it misses a function of ui/, list the source here
# or, if the function draws, give it a stand-in.
set(sources
    export/evidence_folder.cpp
    export/exports.cpp
    export/html.cpp
    export/report.cpp
    export/study_folder.cpp
    export/verification_report.cpp
    render/field_drawing.cpp
    render/field_style.cpp
    render/page.cpp
    render/storey_figures.cpp
    scene/camera_file.cpp
    scene/perspective.cpp)
find_package(inja REQUIRED)
add_library(throng_plain_ui STATIC)
foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    target_sources(throng_plain_ui PRIVATE ${PROJECT_SOURCE_DIR}/ui/${source})
    set_source_files_properties(${PROJECT_SOURCE_DIR}/ui/${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()
# Position-independent code inlines no function that another file could replace.
set_target_properties(throng_plain_ui PROPERTIES UNITY_BUILD_MODE GROUP POSITION_INDEPENDENT_CODE ON)
target_compile_options(throng_plain_ui PRIVATE -O1 -ffunction-sections -fdata-sections)
target_compile_definitions(throng_plain_ui PRIVATE QT_NO_EMIT QT_NO_VERSION_TAGGING)
target_include_directories(throng_plain_ui SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/ui)
target_link_libraries(throng_plain_ui PRIVATE throng_cli pantor::inja $<COMPILE_ONLY:Qt6::Core>)

find_package(GDAL REQUIRED CONFIG)
add_library(throng_proj_data OBJECT proj_data.cpp)
set_target_properties(throng_proj_data PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(throng_proj_data PRIVATE GDAL::GDAL ${CMAKE_DL_LIBS})

add_executable(throng-plain stand_ins.cpp)
target_compile_options(throng-plain PRIVATE -O1)
target_link_libraries(throng-plain PRIVATE
    throng_main throng_command_objects throng_cli throng_plain_ui throng_proj_data nlohmann_json::nlohmann_json)
target_link_options(throng-plain PRIVATE LINKER:--allow-multiple-definition,--gc-sections)
