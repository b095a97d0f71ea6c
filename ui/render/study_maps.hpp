#pragma once

#include "analysis/study/study.hpp"
#include "ui/render/page.hpp"

namespace throng::render {

/// The maps of a study. They share their extent, and each field its colour scale.
class StudyMaps {
public:
    explicit StudyMaps(std::shared_ptr<const study::Study> study);

    [[nodiscard]] const study::Study& study() const { return *study_; }

    /// As study::storeyNamesOf gives them. Without levels there is one.
    [[nodiscard]] const std::vector<std::string>& storeys() const { return storeys_; }
    [[nodiscard]] bool has(std::size_t layout, std::size_t storey) const {
        return plans_[layout][storey] != nullptr;
    }

    /// `field` is the name of a FieldStyle. The layout must have the storey.
    [[nodiscard]] Figure map(std::size_t layout, const std::string& field, std::size_t storey = 0) const;

    /// The scale goes to plus and minus `greatest`, rounded up.
    [[nodiscard]] Figure map(std::size_t layout, std::size_t reference, const study::Difference& difference,
                             double greatest, std::size_t storey = 0) const;

    /// For a figure of this layout, which may be a difference from another.
    [[nodiscard]] PageText textOf(const Figure& figure, std::size_t layout,
                                  std::optional<std::size_t> reference = {}) const;

private:
    [[nodiscard]] std::shared_ptr<const Fields> partOf(std::shared_ptr<const Fields> fields,
                                                       std::size_t layout, const PlanDrawing& plan) const;

    std::shared_ptr<const study::Study> study_;
    std::vector<std::string> storeys_;
    std::vector<std::vector<std::shared_ptr<const PlanDrawing>>> plans_;  ///< by layout and storey
};

/// The greatest size of a change beyond seed noise.
double greatestChange(const study::Difference& difference);

/// The seeds, model and version, for a footnote.
std::string provenanceOf(const study::Study& study, std::size_t layout);

/// A figure without title, as a PNG that is legible at half a page's width.
void writePanel(std::ostream& out, const Figure& figure);

}  // namespace throng::render
