#pragma once

#include "ui/render/figure.hpp"

namespace throng::render {

/// The surface of a level or stair. Throws InputError, with a suggestion, if there is none of this name.
std::uint32_t surfaceNamed(const Scenario& scenario, const std::string& name);

/// All from the bottom up, or with a name the one that shows this level, landing or stair; none without
/// levels. Throws InputError for an unknown name.
std::vector<detail::Storey> storeysShown(const Scenario& scenario, const std::string& name);

/// With each surface only in the highest that has it. So a flight belongs to the storey that it leads down
/// from.
std::vector<detail::Storey> withoutRepeats(std::vector<detail::Storey> storeys);

/// The plan of a run with its gauges. That of a building has a panel for each of storeysShown, if they are
/// several.
Figure figureOf(std::shared_ptr<const RunRecord> record, const std::string& level = {});

/// On the figure's plan or on all its panels, with one colour scale. `style` is as for drawField. The fields
/// of smoke need the figure's record, whose slices tell a cell that is never lost from one without data.
void showField(Figure& figure, const std::shared_ptr<const Fields>& fields, const FieldSpec& spec,
               const FieldStyle* style);

}  // namespace throng::render
