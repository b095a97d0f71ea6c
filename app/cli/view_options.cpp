#include "app/cli/view_options.hpp"

#include "app/cli/choice_option.hpp"
#include "core/scenario/names.hpp"

namespace throng::cli {

void addViewOptions(CLI::App& command, exports::Request& request) {
    render::ViewSpec& view = request.view;
    command
        .add_option("--field", view.field.name,
                    "A column of fields.csv, direction, live_density, live_level_of_service or none "
                    "[density; none in a video]")
        ->type_name("NAME")
        ->transform(detail::lowerCase);
    addChoice<render::ColourMap>(command, "--colours", view.field.colours, render::colourMapNames(),
                                 "The colour map");
    command
        .add_option_function<std::array<double, 2>>(
            "--range",
            [&](const auto& ends) {
                std::tie(view.field.low, view.field.high) = std::pair(ends[0], ends[1]);
            },
            "The ends of the colour scale [all values]")
        ->type_name("LOW,HIGH")
        ->delimiter(',');
    command
        .add_option("--level", request.level,
                    "Of a building, show only this level [all; beside another plan, the lowest]")
        ->type_name("NAME");
    command.add_flag("--contours", view.field.contours, "Add contour lines");
    command.add_flag("--arrows", view.arrows, "Add arrows of the mean direction");
    command.add_flag("--streamlines", view.field.streamlines, "Add streamlines");
    command.add_option("--time", request.time, "Show the people at this time in an image")->type_name("S");
    addChoice<render::Colouring>(command, "--colour-by", view.colouring, render::colouringNames(),
                                 "The colour of people [speed]");
    command.add_flag("--queues", view.queues, "With the people, show how many queue at each door");
    command.add_option("--live-window", view.liveWindow, "The seconds that a live field is the mean of [5]")
        ->type_name("S");
    command.add_flag_callback(
        "--no-labels", [&] { view.labels = false; }, "Leave out the names of rooms, doors and exits");
    command.add_flag_callback(
        "--no-smoke", [&] { view.smoke = false; }, "With the people, leave out the smoke");
    command.add_flag("--trails", view.trails, "Add the last seconds of each person's way");
    CLI::Option* person =
        command.add_option("--person", request.person, "With the people, draw the path of this one")
            ->type_name("ID");
    command.add_flag("--wishes", request.wishes, "In an image, draw what that person wants at that time")
        ->needs(person)
        ->needs("--time");
    command
        .add_option_function<std::array<double, 4>>(
            "--view", [&](const auto& at) { view.shown = Box(Point(at[0], at[1]), Point(at[2], at[3])); },
            "The part of the plan to show [all]")
        ->type_name("XMIN,YMIN,XMAX,YMAX")
        ->delimiter(',');
    command
        .add_option_function<std::array<int, 2>>(
            "--size", [&](const auto& sides) { request.pixels = {sides[0], sides[1]}; },
            "In pixels [2000 wide; 1920x1080 for a video]")
        ->type_name("WxH")
        ->delimiter('x');
    command.add_option("--speed", request.speed, "Of a video, in times real time [to fit 30 s]")
        ->type_name("N");
}

void addPerspectiveOptions(CLI::App& command, exports::Request& request, CameraArguments& camera) {
    CLI::Option* inSpace =
        command.add_flag("--3d", camera.inSpace, "Show an image or a video in perspective")->group("3D");
    const auto add = [&](const char* flag, auto& target, const char* type, const char* description) {
        return command.add_option(flag, target, description)->type_name(type)->group("3D")->needs(inSpace);
    };
    CLI::Option* name =
        add("--camera", camera.camera, "AZIMUTH,TILT[,ZOOM]",
            "In degrees, where 0 looks north [25,30,1; one level 25,50,1]; or a name in --cameras");
    add("--cameras", camera.file, "FILE", "The cameras that the window has saved")->needs(name);
    add("--look-at", camera.target, "X,Y,Z", "What the camera aims at [the middle]")->delimiter(',');
    add("--pull-apart", camera.heightFactor, "FACTOR",
        "Multiplies the elevations; 1 is to scale [to suit the building]");
    add("--wall-height", camera.wallHeight, "M", "Where the walls are cut off [1]");
    add("--hide", camera.hidden, "LEVEL", "Leave out this storey; may be repeated")->allow_extra_args(false);
    add("--fade", camera.faded, "LEVEL", "Show this storey faintly; may be repeated")
        ->allow_extra_args(false);
    add("--orbit", request.orbit, "DEGREES", "Turn the camera by this much during a video")->needs("--video");
    command.add_flag("--follow", camera.follows, "Keep the camera on the person of --person")
        ->group("3D")
        ->needs(inSpace)
        ->needs("--person");
}

}  // namespace throng::cli
