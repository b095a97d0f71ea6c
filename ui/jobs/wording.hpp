#pragma once

#include <QString>
#include <exception>
#include <string>

#include "core/input_error.hpp"

// Problems in the window's words, in which a setting is called by the label of its widget.

namespace throng::gui {

/// Without its place.
std::string messageInWindow(const Problem& problem);

/// With its place, unless that is a setting for which the window has no widget.
std::string lineInWindow(const Problem& problem);

/// The first few lines of an InputError, or the message of any other.
QString messageOf(const std::exception& error);

}  // namespace throng::gui
