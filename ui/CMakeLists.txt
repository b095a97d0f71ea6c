set(vtk_modules CommonCore IOImage RenderingContext2D RenderingContextOpenGL2 RenderingFreeType RenderingOpenGL2)
find_package(VTK REQUIRED COMPONENTS ${vtk_modules})
list(TRANSFORM vtk_modules PREPEND VTK::)

find_file(THRONG_FONT Ubuntu-R.ttf PATH_SUFFIXES fonts REQUIRED)
find_file(THRONG_BOLD_FONT Ubuntu-M.ttf PATH_SUFFIXES fonts REQUIRED)
set_property(SOURCE render/canvas.cpp PROPERTY COMPILE_DEFINITIONS
    THRONG_FONT="${THRONG_FONT}" THRONG_BOLD_FONT="${THRONG_BOLD_FONT}")

add_library(throng_render STATIC
    render/axes.cpp
    render/canvas.cpp
    render/colour_map.cpp
    render/field_figure.cpp
    render/figure_painter.cpp
    render/image_writer.cpp
    render/plan_layers.cpp)
add_library(Throng::render ALIAS throng_render)
target_link_libraries(throng_render PUBLIC Throng::analysis PRIVATE ${vtk_modules})
vtk_module_autoinit(TARGETS throng_render MODULES ${vtk_modules})
