#pragma once

#include <array>
#include <stop_token>

#include "analysis/fields/fields.hpp"
#include "core/history/history_file.hpp"
#include "ui/render/field_style.hpp"

// What makes the fields of two runs comparable.

namespace throng::render {

/// The names of the storeys that both have, from the bottom up.
std::vector<std::string> sharedStoreys(const Scenario& first, const Scenario& second);

/// Throws InputError unless the floors overlap and, if either has levels, they have a storey in common.
void checkPair(const Scenario& first, const Scenario& second);

/// Whether it is known where everyone is after the end of the run: out, or in a refuge.
bool isSettled(const RunRecord& record);

/// With one time window for both runs. It goes on to the end of the longer one, unless a run that is not
/// settled ends before. Throws InputError if nothing is left of it.
FieldOptions withCommonWindow(FieldOptions options, const HistoryReader& first, const HistoryReader& second);

/// Over all of such a window, in which a settled run stays as it ended. Nothing once `stop` is requested.
std::optional<Fields> fieldsOver(HistoryReader& history, const FieldOptions& window,
                                 const std::stop_token& stop);

/// How to show the difference that goes with a field: its own, or for a direction or classes that of the
/// quantity behind them. Null if there is none.
const FieldStyle* differenceStyleOf(const std::string& name);

}  // namespace throng::render
