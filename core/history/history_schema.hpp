#pragma once

namespace throng::detail {

/// "THRG", in SQLite's header.
inline constexpr int kHistoryApplicationId = 0x54485247;

// docs/compatibility.md explains the columns.
inline constexpr const char* kSourceSchema = R"(
    CREATE TABLE source (file TEXT NOT NULL, frame_rate REAL NOT NULL, start_time REAL NOT NULL, has_floor INTEGER NOT NULL);
    CREATE TABLE source_ids (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
)";

inline constexpr const char* kGroupSchema = R"(
    CREATE TABLE members (id INTEGER PRIMARY KEY, group_id INTEGER NOT NULL);
)";

inline constexpr const char* kBuildingSchema = R"(
    CREATE TABLE sheltered (id INTEGER NOT NULL, refuge INTEGER NOT NULL, time REAL NOT NULL);
    CREATE TABLE stuck_levels (level TEXT NOT NULL);
)";

inline constexpr const char* kDoseSchema =
    "CREATE TABLE doses (id INTEGER PRIMARY KEY, gases REAL, heat REAL)";

inline constexpr const char* kHistorySchema = R"(
    CREATE TABLE run (
        version TEXT NOT NULL, scenario TEXT NOT NULL, frame_interval REAL NOT NULL,
        status TEXT, end_time REAL, max_overlap REAL, agent_steps INTEGER,
        resolution REAL NOT NULL, player INTEGER);
    CREATE TABLE player_inputs (time REAL NOT NULL, vx REAL NOT NULL, vy REAL NOT NULL);
    CREATE TABLE people (
        id INTEGER PRIMARY KEY, crowd INTEGER NOT NULL, start_x REAL NOT NULL, start_y REAL NOT NULL,
        speed REAL NOT NULL, radius REAL NOT NULL, delay REAL NOT NULL, trapped INTEGER NOT NULL);
    CREATE TABLE endings (id INTEGER PRIMARY KEY, exit INTEGER, exit_time REAL, distance REAL);
    CREATE TABLE channels (name TEXT PRIMARY KEY, origin REAL NOT NULL, steps_per_unit REAL NOT NULL);
    CREATE TABLE chunks (first_frame INTEGER PRIMARY KEY, frames INTEGER NOT NULL, blocks INTEGER NOT NULL);
    CREATE TABLE blocks (
        first_frame INTEGER NOT NULL, first_id INTEGER NOT NULL, channel TEXT NOT NULL, data BLOB NOT NULL,
        PRIMARY KEY (first_frame, first_id, channel));
    CREATE TABLE stuck (x REAL NOT NULL, y REAL NOT NULL, people INTEGER NOT NULL, trapped INTEGER NOT NULL);
    CREATE TABLE warnings (text TEXT NOT NULL);
)";

}  // namespace throng::detail
