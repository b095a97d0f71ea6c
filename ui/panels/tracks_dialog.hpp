#pragma once

#include <QWidget>
#include <optional>

#include "core/import/track_history.hpp"

namespace throng::gui {

/// Asks for what a file of trajectories does not say, and shows `why`. Nothing if the user cancels.
std::optional<imports::TrackOptions> askAboutTracks(QWidget* parent, const QString& why,
                                                    const imports::TrackOptions& before);

}  // namespace throng::gui
