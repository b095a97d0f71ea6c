#pragma once

#include "core/crowd/cell_index.hpp"
#include "core/crowd/slices.hpp"
#include "core/simulation/run_state.hpp"

namespace throng::detail {

/// Lets people see each other across seams: whoever is near one gets an image on the surface beyond it.
/// Reads the bodies. Writes the crowd's images and their bodies.
class SeamImages {
public:
    /// Makes `cells` find the images too. Both must outlive this.
    SeamImages(RunState& run, CellIndex& cells);

    /// Once everyone has their heading.
    void project();

private:
    /// From where on a surface one is seen on another.
    struct Vista {
        Segment near;  ///< the seam of the first surface
        Segment
            far;  ///< the seam that leads onto the other; on a short flight or landing, it is a further one
        Point shift;
    };

    struct Image {
        int person;
        Vec shift;
    };

    struct Notes {
        std::vector<Image> images;
    };

    void addVistas(const Portal& first, const Portal& last, const Point& shift, int hopsLeft);
    void lookAcross(int i, Notes& notes) const;

    RunState& run_;
    CellIndex cells_;
    std::vector<std::vector<const Portal*>> seamsOn_;  ///< by surface
    std::vector<Vista> vistas_;
    SegmentGrid grid_;  ///< of their far seams
    PerSlice<Notes> notes_;
    std::vector<Image> images_;
    std::vector<float> x_;
    std::vector<float> y_;
};

}  // namespace throng::detail
