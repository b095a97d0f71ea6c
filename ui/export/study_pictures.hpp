#pragma once

#include <functional>

#include "analysis/study/study_folder.hpp"
#include "ui/render/study_maps.hpp"

namespace throng::exports {

/// A PNG that can be drawn on any thread.
struct Picture {
    std::string file;  ///< from the study's folder
    std::string caption;
    std::function<void(std::ostream&)> write;
};

using study::Differences;

/// A chart of this height between a title and a footnote.
Picture plot(const std::string& file, const render::PageText& text, double height,
             const std::function<void(render::Canvas&, const Box&)>& paint);

// The pictures refer to these arguments.

/// Those of the whole study: exit maps, times and curves.
std::vector<Picture> overviewPictures(const study::Study& study);

/// Those in a layout's folder.
std::vector<Picture> layoutPictures(const render::StudyMaps& maps, const Differences& differences,
                                    std::size_t layout);

struct Gallery {
    std::string title;
    std::vector<Picture> panels;
};

/// For the report: the same maps of a few layouts, small and side by side.
std::vector<Gallery> galleriesOf(const render::StudyMaps& maps, const Differences& differences);

}  // namespace throng::exports
