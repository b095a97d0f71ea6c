find_package(Freetype REQUIRED)
find_package(inja REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Core Svg Widgets GLOBAL)
set(file_modules CommonCore CommonDataModel FiltersCore IOXML RenderingCore)
set(screen_modules GUISupportQt RenderingContext2D RenderingContextOpenGL2 RenderingFreeType RenderingOpenGL2)
find_package(VTK REQUIRED COMPONENTS ${file_modules} ${screen_modules} GLOBAL)
list(TRANSFORM file_modules PREPEND VTK::)
list(TRANSFORM screen_modules PREPEND VTK::)

# Cairo has no CMake package, and its pkg-config file asks for X11 headers that nothing here needs.
find_library(CAIRO_LIBRARY cairo REQUIRED)
find_path(CAIRO_HEADERS cairo.h PATH_SUFFIXES cairo REQUIRED)
find_file(THRONG_FONT Ubuntu-R.ttf PATH_SUFFIXES fonts REQUIRED)
find_file(THRONG_BOLD_FONT Ubuntu-M.ttf PATH_SUFFIXES fonts REQUIRED)
find_program(THRONG_FFMPEG ffmpeg REQUIRED)
cmake_path(GET CAIRO_LIBRARY PARENT_PATH libraries)
cmake_path(RELATIVE_PATH THRONG_FONT BASE_DIRECTORY ${libraries} OUTPUT_VARIABLE font)
cmake_path(RELATIVE_PATH THRONG_BOLD_FONT BASE_DIRECTORY ${libraries} OUTPUT_VARIABLE bold_font)
cmake_path(RELATIVE_PATH THRONG_FFMPEG BASE_DIRECTORY ${libraries} OUTPUT_VARIABLE ffmpeg)

add_library(throng_render STATIC
    render/axes.cpp
    render/building_marks.cpp
    render/canvas.cpp
    render/chart.cpp
    render/check_plot.cpp
    render/occupancy_maps.cpp
    render/clearing_chart.cpp
    render/colour_map.cpp
    render/companions.cpp
    render/contours.cpp
    render/crowd_layer.cpp
    render/exit_map.cpp
    render/field_drawing.cpp
    render/field_style.cpp
    render/figure.cpp
    render/flow_layer.cpp
    render/graph.cpp
    render/import_preview.cpp
    render/legend.cpp
    render/marks.cpp
    render/measure_plots.cpp
    render/mesh.cpp
    render/page.cpp
    render/panel_grid.cpp
    render/plan_drawing.cpp
    render/room_labels.cpp
    render/sheet.cpp
    render/storey_figures.cpp
    render/storey_parts.cpp
    render/study_maps.cpp
    render/study_plots.cpp
    render/viewport.cpp
    render/wish_layer.cpp)
add_library(Throng::render ALIAS throng_render)
throng_group_by_folder(throng_render)
target_compile_definitions(throng_render PRIVATE THRONG_FONT="${font}" THRONG_BOLD_FONT="${bold_font}")
target_include_directories(throng_render SYSTEM PUBLIC ${CAIRO_HEADERS})
target_link_libraries(throng_render
    PUBLIC Throng::analysis
    PRIVATE ${CAIRO_LIBRARY} ${CMAKE_DL_LIBS} Freetype::Freetype ${file_modules})

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(READ ${resources}/report.css style)
file(READ ${resources}/report.html report)
file(READ ${resources}/verification.html verification)
file(CONFIGURE OUTPUT report_templates.hpp @ONLY CONTENT [[
#pragma once
inline constexpr const char* kReportStyle = R"html(@style@)html";
inline constexpr const char* kReportTemplate = R"html(@report@)html";
inline constexpr const char* kVerificationTemplate = R"html(@verification@)html";
]])
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
    ${resources}/report.css ${resources}/report.html ${resources}/verification.html)

add_library(throng_export STATIC
    export/exports.cpp
    export/html.cpp
    export/report.cpp
    export/study_folder.cpp
    export/study_pictures.cpp
    export/verification_report.cpp
    export/video.cpp
    export/vti.cpp)
add_library(Throng::export ALIAS throng_export)
throng_group_by_folder(throng_export)
target_compile_definitions(throng_export PRIVATE THRONG_FFMPEG="${ffmpeg}" QT_NO_EMIT)
target_link_libraries(throng_export PUBLIC Throng::render PRIVATE pantor::inja Qt6::Core TBB::tbb ${file_modules})
target_include_directories(throng_export SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(throng_export PRIVATE -O1) # compiles faster; the time is spent in the libraries

add_library(throng_gui STATIC
    document/document.cpp
    document/edits.cpp
    document/item.cpp
    document/level_edits.cpp
    document/level_repeat.cpp
    document/lift_edits.cpp
    document/name_pool.cpp
    document/openings.cpp
    document/references.cpp
    document/staircases.cpp
    document/storeys.cpp
    document/underlay.cpp
    document/variants.cpp
    document/work_folder.cpp
    jobs/checker.cpp
    jobs/import_trial.cpp
    jobs/live_run.cpp
    jobs/recording.cpp
    jobs/results.cpp
    jobs/runner.cpp
    jobs/study_job.cpp
    jobs/wording.cpp
    jobs/worker.cpp
    panels/actions.cpp
    panels/building_properties.cpp
    panels/chart_panel.cpp
    panels/controls.cpp
    panels/crowd_properties.cpp
    panels/export_dialog.cpp
    panels/figure_table.cpp
    panels/form.cpp
    panels/layer_list.cpp
    panels/level_list.cpp
    panels/measures_panel.cpp
    panels/model_properties.cpp
    panels/notice.cpp
    panels/passage_properties.cpp
    panels/plan_import_dialog.cpp
    panels/plan_panel.cpp
    panels/problems_panel.cpp
    panels/properties.cpp
    panels/results_panel.cpp
    panels/room_properties.cpp
    panels/status_bar.cpp
    panels/timeline.cpp
    panels/tracks_dialog.cpp
    panels/view_panel.cpp
    study/exit_map_view.cpp
    study/map_pair.cpp
    study/maps_page.cpp
    study/study_dialog.cpp
    study/study_view.cpp
    study/study_window.cpp
    tools/dimension.cpp
    tools/opening_tool.cpp
    tools/outline_tool.cpp
    tools/picking.cpp
    tools/player_tool.cpp
    tools/room_tool.cpp
    tools/ruler_tool.cpp
    tools/select_tool.cpp
    tools/sketch.cpp
    tools/snapping.cpp
    tools/stair_tool.cpp
    tools/wall_site.cpp
    view/backdrop.cpp
    view/editor_layer.cpp
    view/gl_canvas.cpp
    view/plan_view.cpp
    view/preview_view.cpp
    view/sheet_view.cpp
    view/splats.cpp
    window/edit_commands.cpp
    window/export_command.cpp
    window/file_commands.cpp
    window/import_commands.cpp
    window/level_commands.cpp
    window/main_window.cpp
    window/run_commands.cpp
    window/study_commands.cpp
    window/theme.cpp
    window/tool_box.cpp)
add_library(Throng::gui ALIAS throng_gui)
throng_group_by_folder(throng_gui)
set_target_properties(throng_gui PROPERTIES AUTOMOC ON)
target_link_libraries(throng_gui
    PUBLIC Throng::export Throng::import Qt6::Widgets VTK::GUISupportQt
    PRIVATE Qt6::Svg TBB::tbb ${screen_modules})
vtk_module_autoinit(TARGETS throng_gui MODULES ${screen_modules})
# Compiles faster; only the loops over pixels need more.
target_compile_options(throng_gui PRIVATE -O1)
set_property(SOURCE view/gl_canvas.cpp view/splats.cpp PROPERTY COMPILE_OPTIONS -O3)
target_compile_definitions(throng_gui PUBLIC QT_NO_EMIT) # TBB has a function of that name

file(GLOB icons CONFIGURE_DEPENDS ${resources}/icons/*.svg)
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/scenarios/*.json)
qt_add_resources(throng_gui resources PREFIX / BASE ${resources} FILES ${icons} ${resources}/first-steps.html)
qt_add_resources(throng_gui examples PREFIX /examples BASE ${PROJECT_SOURCE_DIR}/data/scenarios FILES ${examples})
