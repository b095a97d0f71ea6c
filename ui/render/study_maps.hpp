#pragma once

#include "analysis/study/study.hpp"
#include "ui/render/page.hpp"

namespace throng::render {

/// The maps of a study. They share their extent, and each field its colour scale.
class StudyMaps {
public:
    explicit StudyMaps(std::shared_ptr<const study::Study> study);

    [[nodiscard]] const study::Study& study() const { return *study_; }

    /// `field` is the name of a FieldStyle.
    [[nodiscard]] Figure map(std::size_t layout, const std::string& field) const;

    /// The scale goes to plus and minus `greatest`, rounded up.
    [[nodiscard]] Figure map(std::size_t layout, std::size_t reference, const study::Difference& difference,
                             double greatest) const;

    /// For a figure of this layout, which may be a difference from another.
    [[nodiscard]] PageText textOf(const Figure& figure, std::size_t layout,
                                  std::optional<std::size_t> reference = {}) const;

private:
    std::shared_ptr<const study::Study> study_;
    std::vector<std::shared_ptr<const PlanDrawing>> plans_;
};

/// The greatest size of a change beyond seed noise.
double greatestChange(const study::Difference& difference);

/// The seeds, model and version, for a footnote.
std::string provenanceOf(const study::Study& study, std::size_t layout);

/// A figure without title, as a PNG that is legible at half a page's width.
void writePanel(std::ostream& out, const Figure& figure);

}  // namespace throng::render
