#include "analysis/grid/frame_splitter.hpp"

namespace throng::detail {

void FrameSplitter::split(const Frame& frame, Velocities velocities) {
    for (Part& part : parts_) {
        part.frame.time = frame.time;
        part.frame.ids.clear();
        part.frame.positions.clear();
        part.frame.facings.clear();
        part.velocities.clear();
    }
    for (std::size_t i = 0; i < frame.ids.size(); ++i) {
        if (frame.surfaces.at(i) >= parts_.size()) continue;
        Part& part = parts_[frame.surfaces[i]];
        part.frame.ids.push_back(frame.ids[i]);
        part.frame.positions.push_back(frame.positions[i]);
        if (!frame.facings.empty()) part.frame.facings.push_back(frame.facings[i]);
        if (!velocities.empty()) part.velocities.push_back(velocities[i]);
    }
}

}  // namespace throng::detail
