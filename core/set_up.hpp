#pragma once

#include <functional>
#include <stdexcept>
#include <stop_token>

namespace throng {

/// For the start of a run, where finding the routes of a large plan takes seconds.
struct SetUpOptions {
    std::stop_token stop;

    /// Gets the share that is done of the routes to one goal, now and then, on the calling thread. It starts
    /// again for each further goal and size of body. Routes that the world has already are not reported.
    std::function<void(double)> onProgress;
};

/// A stop was requested during set-up. The world stays usable.
class SetUpStopped : public std::runtime_error {
public:
    SetUpStopped() : std::runtime_error("stopped while finding routes") {}
};

}  // namespace throng
