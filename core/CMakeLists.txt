find_package(Eigen3 REQUIRED NO_MODULE)
find_package(GEOS REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(TBB REQUIRED GLOBAL)
find_package(zstd REQUIRED)

add_library(throng_core STATIC
    assertion.cpp
    input_error.cpp
    phrase.cpp
    setting.cpp
    version.cpp
    behaviour/bends.cpp
    behaviour/congestion.cpp
    behaviour/dealing_exits.cpp
    behaviour/eyesight.cpp
    behaviour/flight_room.cpp
    behaviour/giving_up.cpp
    behaviour/giving_way.cpp
    behaviour/group_routes.cpp
    behaviour/headings.cpp
    behaviour/inner_queues.cpp
    behaviour/journeys.cpp
    behaviour/keeping_right.cpp
    behaviour/keeping_together.cpp
    behaviour/landing_turns.cpp
    behaviour/lookouts.cpp
    behaviour/merging.cpp
    behaviour/path_follower.cpp
    behaviour/perception.cpp
    behaviour/portal_loads.cpp
    behaviour/right_of_way.cpp
    behaviour/route_choice.cpp
    behaviour/searching.cpp
    behaviour/seeking_refuge.cpp
    behaviour/turning_back.cpp
    behaviour/wayfinding.cpp
    crowd/cell_index.cpp
    crowd/crowd.cpp
    crowd/grouping.cpp
    crowd/occupants.cpp
    crowd/packing.cpp
    crowd/poisson_disk.cpp
    crowd/population.cpp
    environment/air.cpp
    environment/doors.cpp
    environment/fds_index.cpp
    environment/flow_limits.cpp
    environment/level_slices.cpp
    environment/refuges.cpp
    environment/slice_file.cpp
    environment/slice_grid.cpp
    environment/smoke.cpp
    environment/smoke_cursor.cpp
    geometry/box_grid.cpp
    geometry/capsule.cpp
    geometry/clipping.cpp
    geometry/planar.cpp
    geometry/region.cpp
    geometry/segment_grid.cpp
    geometry/shape.cpp
    geometry/shelf_packing.cpp
    geometry/strip_index.cpp
    history/chunk_codec.cpp
    history/block_codec.cpp
    history/channel.cpp
    history/old_chunk_decoder.cpp
    history/stored_frames.cpp
    history/compression.cpp
    history/history_reader.cpp
    history/history_writer.cpp
    history/record.cpp
    models/foresight.cpp
    models/headway.cpp
    models/make_model.cpp
    models/naive.cpp
    models/neighbourhood.cpp
    models/reynolds.cpp
    models/scenery.cpp
    models/solid_bodies.cpp
    models/steering_model.cpp
    models/wishes.cpp
    navigation/bottlenecks.cpp
    navigation/building.cpp
    navigation/building_plan.cpp
    navigation/clear_width.cpp
    navigation/doorways.cpp
    navigation/itinerary.cpp
    navigation/plan.cpp
    navigation/roadmap.cpp
    navigation/route_map.cpp
    navigation/route_solver.cpp
    navigation/router.cpp
    navigation/sight.cpp
    navigation/stair_law.cpp
    navigation/terrain.cpp
    navigation/view.cpp
    navigation/waypoints.cpp
    scenario/catalogue.cpp
    scenario/building_reader.cpp
    scenario/building_validation.cpp
    scenario/flight_shape.cpp
    scenario/json_values.cpp
    scenario/level_problems.cpp
    scenario/levels.cpp
    scenario/storeys.cpp
    scenario/value_checks.cpp
    scenario/crowd_reader.cpp
    scenario/distribution.cpp
    scenario/json_node.cpp
    scenario/model_table.cpp
    scenario/names.cpp
    scenario/overrides.cpp
    scenario/people_validation.cpp
    scenario/profiles.cpp
    scenario/scenario.cpp
    scenario/scenario_reader.cpp
    scenario/scenario_writer.cpp
    scenario/smoke_values.cpp
    scenario/solid_walls.cpp
    scenario/text_file.cpp
    scenario/validation.cpp
    simulation/arrivals.cpp
    simulation/capture.cpp
    simulation/cell_sort.cpp
    simulation/departures.cpp
    simulation/engine.cpp
    simulation/exposure.cpp
    simulation/gridlock.cpp
    simulation/invariants.cpp
    simulation/looking_round.cpp
    simulation/paces.cpp
    simulation/passages.cpp
    simulation/player.cpp
    simulation/route_following.cpp
    simulation/run.cpp
    simulation/run_state.cpp
    simulation/seam_images.cpp
    simulation/simulation.cpp
    simulation/steered_people.cpp
    simulation/strides.cpp
    simulation/stuck_places.cpp
    simulation/world.cpp
    transport/lift_car.cpp
    transport/lifts.cpp)
add_library(Throng::core ALIAS throng_core)
throng_group_by_folder(throng_core)

# The public headers. All others declare only throng::detail, and may change in any release.
target_sources(throng_core PUBLIC FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR} FILES
    input_error.hpp
    setting.hpp
    set_up.hpp
    version.hpp
    geometry/region.hpp
    history/frame.hpp
    history/history_file.hpp
    history/record.hpp
    models/steering.hpp
    scenario/scenario.hpp
    scenario/scenario_file.hpp
    simulation/run.hpp
    simulation/simulation.hpp
    simulation/steering.hpp
    simulation/surroundings.hpp
    simulation/world.hpp)

target_compile_features(throng_core PUBLIC cxx_std_20)
target_link_libraries(throng_core
    PUBLIC Eigen3::Eigen
    PRIVATE GEOS::geos_c hwy::hwy nlohmann_json::nlohmann_json SQLiteCpp TBB::tbb zstd::libzstd_shared)
set_property(SOURCE version.cpp PROPERTY COMPILE_DEFINITIONS THRONG_VERSION="${PROJECT_VERSION}")
# Sorting and copying the columns are loops so short that their own counting is a fifth of their instructions.
set_property(SOURCE crowd/cell_index.cpp crowd/crowd.cpp PROPERTY COMPILE_OPTIONS -funroll-loops)
# The kernels need a fixed number of lanes, from four up, which rules out SCALAR, SVE and RVV. The others add
# nothing that they use.
set_property(SOURCE models/foresight.cpp models/headway.cpp behaviour/headings.cpp simulation/strides.cpp PROPERTY COMPILE_DEFINITIONS
    "HWY_DISABLED_TARGETS=(HWY_SCALAR|HWY_ALL_SVE|HWY_RVV|HWY_SSSE3|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2)")

# Apart, so that a program that only simulates needs neither GDAL nor HDF5.
if(PROJECT_IS_TOP_LEVEL)
    include(import/library.cmake)
endif()
