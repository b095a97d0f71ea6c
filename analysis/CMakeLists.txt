find_package(Boost REQUIRED CONFIG)
find_package(nlohmann_json REQUIRED)
find_package(SQLiteCpp REQUIRED)

add_library(throng_analysis STATIC
    commute/episode.cpp
    commute/learned_policy.cpp
    commute/observation.cpp
    commute/race.cpp
    evidence/dossier.cpp
    evidence/evidence.cpp
    evidence/evidence_json.cpp
    evidence/input_sections.cpp
    evidence/margins.cpp
    evidence/result_sections.cpp
    evidence/scenario_words.cpp
    export/atomic_file.cpp
    export/output_folder.cpp
    export/run_folder.cpp
    export/tables.cpp
    export/trajectories.cpp
    fields/accumulator.cpp
    fields/aset.cpp
    fields/cell_sums.cpp
    fields/crowding.cpp
    fields/diagnostics.cpp
    fields/difference.cpp
    fields/exit_time_sums.cpp
    fields/field_sums.cpp
    fields/hindsight.cpp
    fields/history_analysis.cpp
    fields/recorder.cpp
    fields/running_analysis.cpp
    fields/surface_sums.cpp
    grid/cell_slots.cpp
    grid/frame_splitter.cpp
    grid/kinematics.cpp
    grid/surfaces.cpp
    hydraulic/elements.cpp
    hydraulic/explanation.cpp
    hydraulic/hydraulic.cpp
    hydraulic/loads.cpp
    hydraulic/passages.cpp
    hydraulic/pre_travel.cpp
    hydraulic/tracer.cpp
    hydraulic/working.cpp
    measures/curves.cpp
    measures/door_counter.cpp
    measures/evacuation.cpp
    measures/gauge_readers.cpp
    measures/player_score.cpp
    measures/room_watcher.cpp
    measures/storey_watcher.cpp
    measures/triangle_mesh.cpp
    measures/voronoi.cpp
    replay/door_log.cpp
    replay/moment.cpp
    replay/replay.cpp
    replay/sliding_density.cpp
    replay/time_series.cpp
    replay/wish_trace.cpp
    study/building_results.cpp
    study/design.cpp
    study/design_file.cpp
    study/drawn_gap.cpp
    study/ensemble.cpp
    study/exit_choice.cpp
    study/exit_places.cpp
    study/findings.cpp
    study/last_out.cpp
    study/level_patch.cpp
    study/maps.cpp
    study/opening.cpp
    study/picture_names.cpp
    study/piece.cpp
    study/piece_store.cpp
    study/place_list.cpp
    study/place_watcher.cpp
    study/places.cpp
    study/repeats.cpp
    study/run_warnings.cpp
    study/shares.cpp
    study/stair_widener.cpp
    study/statistics.cpp
    study/stretch.cpp
    study/study.cpp
    study/study_folder.cpp
    study/study_tables.cpp
    study/sweep.cpp
    study/verdict.cpp
    verification/check.cpp
    verification/crowd_cases.cpp
    verification/experiment_cases.cpp
    verification/faults.cpp
    verification/gate_cases.cpp
    verification/gate_runs.cpp
    verification/passage_cases.cpp
    verification/passage_measures.cpp
    verification/passage_runs.cpp
    verification/smoke_cases.cpp
    verification/social_cases.cpp
    verification/stair_cases.cpp
    verification/storey_cases.cpp
    verification/subject.cpp
    verification/trial.cpp
    verification/verification.cpp
    verification/walker_cases.cpp)
add_library(Throng::analysis ALIAS throng_analysis)
throng_group_by_folder(throng_analysis)

throng_embed_scenarios(throng_analysis scenario_files.inc verification validation)
throng_embed_scenarios(throng_analysis policy_files.inc policies)

# The public headers. All others declare only throng::detail, and may change in any release.
target_sources(throng_analysis PUBLIC FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR} FILES
    export/tables.hpp
    fields/accumulator.hpp
    fields/fields.hpp
    fields/recorder.hpp
    grid/fields.hpp
    measures/evacuation.hpp
    measures/measures.hpp
    measures/player_score.hpp)

target_link_libraries(throng_analysis PUBLIC Throng::core PRIVATE Boost::headers nlohmann_json::nlohmann_json SQLiteCpp TBB::tbb)

# Apart, since reading tracks takes the libraries of the import.
if(TARGET throng_import)
    add_library(throng_real_paths STATIC verification/real_paths.cpp)
    target_link_libraries(throng_real_paths PUBLIC Throng::analysis PRIVATE Throng::import)
    set_target_properties(throng_real_paths PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
