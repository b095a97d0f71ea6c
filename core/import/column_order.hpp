#pragma once

#include "core/import/tracks.hpp"

// Whether the rows of a table bear out the order that its columns were read in. Each throws InputError.

namespace throng::imports {

/// For a table without a header: people must take shorter steps than they would if the frame came first.
void checkThatIdComesFirst(const Tracks& tracks);

/// Where y is always 0 and the column after it varies, that one is likely the true y.
void checkThatYVaries(const Tracks& tracks, const Eigen::AlignedBox1d& afterY, bool isOrderAssumed);

/// Some programs have y upwards, and their people would seem to climb as they walk.
void checkThatZIsUp(const Tracks& tracks);

}  // namespace throng::imports
