#include "ui/export/study_pictures.hpp"

#include <algorithm>
#include <format>

#include "analysis/study/building_results.hpp"
#include "analysis/study/picture_names.hpp"
#include "core/scenario/names.hpp"
#include "ui/render/exit_map.hpp"
#include "ui/render/study_plots.hpp"
#include "ui/scene/shoot.hpp"

namespace throng::exports {
namespace {

using namespace render;
using namespace study::pictures;

constexpr std::size_t kMostFeatured = 6;
constexpr std::size_t kMostStoreys = 3;

/// Those that the study features, or if the layout has none of them, its lowest.
std::vector<std::size_t> storeysToShow(const StudyMaps& maps, std::size_t layout) {
    std::vector<std::size_t> storeys = featuredStoreys(maps.study(), kMostStoreys);
    std::erase_if(storeys, [&](std::size_t storey) { return !maps.has(layout, storey); });
    for (std::size_t storey = 0; storeys.empty() && storey < maps.storeys().size(); ++storey) {
        if (maps.has(layout, storey)) storeys.push_back(storey);
    }
    return storeys;
}

Figure changeMap(const StudyMaps& maps, const Differences& differences, std::size_t layout,
                 const std::string& field, std::size_t storey) {
    const auto of = [&](const std::vector<study::Difference>& list) -> const study::Difference& {
        return *std::ranges::find(list, field, [](const study::Difference& one) { return one.mean.name; });
    };
    double greatest = 0;
    for (const auto& list : differences) greatest = std::max(greatest, greatestChange(of(list)));
    return maps.map(layout, 0, of(differences[layout]), greatest, storey);
}

void addGalleries(const StudyMaps& maps, const Differences& differences, std::size_t storey,
                  std::vector<Gallery>& galleries) {
    const study::Study& study = maps.study();
    std::vector<std::size_t> layouts = study.featured(study.design.confirms ? 4 : kMostFeatured);
    std::erase_if(layouts, [&](std::size_t layout) { return !maps.has(layout, storey); });
    if (layouts.empty()) return;
    const std::string where =
        maps.storeys()[storey].empty() ? "" : std::format(", on “{}”", maps.storeys()[storey]);
    const auto panel = [&](std::size_t layout, const Figure& figure) {
        return Picture{"",
                       study.design.layouts[layout].name +
                           (study.ensembles[layout].times ? "" : " (people left inside)"),
                       [figure](std::ostream& out) { writePanel(out, figure); }};
    };
    for (const char* field : kMapped) {
        Gallery& gallery = galleries.emplace_back(detail::capitalised(styleOf(field)->title) + where);
        for (const std::size_t layout : layouts)
            gallery.panels.push_back(panel(layout, maps.map(layout, field, storey)));
    }
    if (layouts.size() < 2 || layouts.front() != 0) return;
    for (const char* field : kMappedChanges) {
        Gallery& gallery = galleries.emplace_back(std::format(
            "Change in {} from “{}”{}", styleOf(field)->title, study.design.layouts[0].name, where));
        for (const std::size_t layout : std::span(layouts).subspan(1))
            gallery.panels.push_back(panel(layout, changeMap(maps, differences, layout, field, storey)));
    }
}

}  // namespace

Picture plot(const std::string& file, const PageText& text, double height,
             const std::function<void(Canvas&, const Box&)>& paint) {
    return {file, detail::capitalised(text.topic), [=](std::ostream& out) {
                const Point size(2000, height + 230);
                Sheet sheet(out, ImageFormat::Png, size.cast<int>(), 1);
                paintText(sheet, size, text);
                paint(sheet, {Point(20, 80), size - Point(20, 150)});
                sheet.finish();
            }};
}

std::vector<Picture> overviewPictures(const study::Study& study) {
    const study::Design& design = study.design;
    const std::string footnote = provenanceOf(study, 0);
    std::vector<Picture> pictures;
    for (const ExitMap& map : exitMapsOf(study)) {
        const PageText text{map.series.empty() ? design.title : design.title + ", " + map.series,
                            "time by the " + map.subject() + "'s position",
                            "Seconds with the " + map.subject() +
                                " at each green place. Framed times tie with the best; blue "
                                "outlines are crowds.",
                            false, footnote};
        pictures.push_back({exitMapName(pictures.size()), "Time by the " + map.subject() + "'s position",
                            [=](std::ostream& out) {
                                const Page page = layOutPage(map.figure);
                                Sheet sheet(out, ImageFormat::Png, page.pixels, page.scale);
                                map.paint(sheet, page.layout);
                                paintText(sheet, page.pixels.cast<double>(), text);
                                sheet.finish();
                            }});
    }
    pictures.push_back(
        plot("times.png",
             {design.title, "evacuation times",
              "The mean, its 95 % interval (broad) and the range of the runs (thin). The best is ringed.",
              false, footnote},
             heightOfTimes(study),
             [&study](Canvas& canvas, const Box& room) { paintTimes(canvas, room, study); }));
    pictures.push_back(
        plot("curves.png",
             {design.title, "people inside", "The mean over the runs, in a band from the least to the most.",
              false, footnote},
             800, [&study](Canvas& canvas, const Box& room) {
                 paintCurves(canvas, room, study, study.featured(kMostFeatured));
             }));
    if (!design.hasLevels()) return pictures;
    pictures.push_back(
        plot(kClearingsName,
             {design.title, "when each level clears",
              "The mean and range of the runs. A level has no dot where a run left someone on it, or nobody "
              "starts there.",
              false, footnote},
             std::clamp(200 + 60.0 * static_cast<double>(storeyNamesOf(design).size()), 500.0, 1200.0),
             [&study](Canvas& canvas, const Box& room) {
                 paintClearings(canvas, room, study, study.featured(kMostFeatured));
             }));
    return pictures;
}

std::vector<Picture> layoutPictures(const StudyMaps& maps, const Differences& differences,
                                    std::size_t layout) {
    const study::Design& design = maps.study().design;
    std::vector<Picture> pictures;
    for (const std::size_t storey : storeysToShow(maps, layout)) {
        const std::string suffix = suffixOf(maps.storeys(), storey);
        for (const char* field : kMapped) {
            pictures.push_back(
                {mapName(design, layout, field + suffix, false), "", [=, &maps](std::ostream& out) {
                     const Figure figure = maps.map(layout, field, storey);
                     scene::writePage(out, ImageFormat::Png, figure, maps.textOf(figure, layout));
                 }});
        }
        if (layout == 0 || !maps.has(0, storey)) continue;
        for (const char* field : kMappedChanges) {
            pictures.push_back({mapName(design, layout, field + suffix, true), "",
                                [=, &maps, &differences](std::ostream& out) {
                                    const Figure figure = changeMap(maps, differences, layout, field, storey);
                                    scene::writePage(out, ImageFormat::Png, figure,
                                                     maps.textOf(figure, layout, 0));
                                }});
        }
    }
    return pictures;
}

std::vector<Gallery> galleriesOf(const StudyMaps& maps, const Differences& differences) {
    std::vector<Gallery> galleries;
    for (const std::size_t storey : featuredStoreys(maps.study(), kMostStoreys))
        addGalleries(maps, differences, storey, galleries);
    return galleries;
}

}  // namespace throng::exports
