find_package(Freetype REQUIRED)
find_package(inja REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Core Gui Svg Widgets GLOBAL)
set(file_modules CommonCore CommonDataModel FiltersCore FiltersFlowPaths IOXML RenderingCore)
set(scene_modules FiltersModeling FiltersSources RenderingAnnotation RenderingContext2D RenderingContextOpenGL2
    RenderingFreeType RenderingOpenGL2)
find_package(VTK REQUIRED COMPONENTS ${file_modules} ${scene_modules} GUISupportQt GLOBAL)
list(TRANSFORM file_modules PREPEND VTK::)
list(TRANSFORM scene_modules PREPEND VTK::)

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

# A library of all the sources in some folders.
function(add_layer target)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${patterns})
    add_library(${target} STATIC ${sources})
    throng_group_by_folder(${target})
endfunction()

add_layer(throng_render render)
add_library(Throng::render ALIAS throng_render)
target_compile_definitions(throng_render PRIVATE THRONG_FONT="${font}" THRONG_BOLD_FONT="${bold_font}")
target_include_directories(throng_render SYSTEM PUBLIC ${CAIRO_HEADERS})
target_link_libraries(throng_render
    PUBLIC Throng::analysis
    PRIVATE ${CAIRO_LIBRARY} ${CMAKE_DL_LIBS} Freetype::Freetype ${file_modules})

add_layer(throng_scene scene)
add_library(Throng::scene ALIAS throng_scene)
target_link_libraries(throng_scene
    PUBLIC Throng::render VTK::RenderingCore
    PRIVATE nlohmann_json::nlohmann_json ${file_modules} ${scene_modules})
vtk_module_autoinit(TARGETS throng_scene MODULES ${scene_modules})
target_compile_options(throng_scene PRIVATE -O2)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(READ ${resources}/evidence.html evidence)
file(READ ${resources}/report.css style)
file(READ ${resources}/report.html report)
file(READ ${resources}/verification.html verification)
file(CONFIGURE OUTPUT report_templates.hpp @ONLY CONTENT [[
#pragma once
inline constexpr const char* kEvidenceTemplate = R"html(@evidence@)html";
inline constexpr const char* kReportStyle = R"html(@style@)html";
inline constexpr const char* kReportTemplate = R"html(@report@)html";
inline constexpr const char* kVerificationTemplate = R"html(@verification@)html";
]])
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
    ${resources}/evidence.html ${resources}/report.css ${resources}/report.html ${resources}/verification.html)

add_layer(throng_export export)
add_library(Throng::export ALIAS throng_export)
target_compile_definitions(throng_export PRIVATE THRONG_FFMPEG="${ffmpeg}" QT_NO_EMIT)
target_link_libraries(throng_export PUBLIC Throng::scene PRIVATE pantor::inja Qt6::Gui TBB::tbb ${file_modules})
target_include_directories(throng_export SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(throng_export PRIVATE -O1) # compiles faster; the time is spent in the libraries

add_layer(throng_gui document jobs tools view panels study window)
add_library(Throng::gui ALIAS throng_gui)
set_target_properties(throng_gui PROPERTIES AUTOMOC ON)
target_link_libraries(throng_gui
    PUBLIC Throng::export Throng::import Qt6::Widgets VTK::GUISupportQt
    PRIVATE Qt6::Svg TBB::tbb)
target_compile_options(throng_gui PRIVATE -O1) # compiles faster; the time is spent in the libraries
target_compile_definitions(throng_gui PUBLIC QT_NO_EMIT) # TBB has a function of that name

file(GLOB icons CONFIGURE_DEPENDS ${resources}/icons/*.svg)
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/scenarios/*.json)
qt_add_resources(throng_gui resources PREFIX / BASE ${resources} FILES ${icons} ${resources}/first-steps.html)
qt_add_resources(throng_gui examples PREFIX /examples BASE ${PROJECT_SOURCE_DIR}/data/scenarios FILES ${examples})
