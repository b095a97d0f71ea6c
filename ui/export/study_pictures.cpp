#include "ui/export/study_pictures.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "core/scenario/names.hpp"
#include "ui/render/exit_map.hpp"
#include "ui/render/study_plots.hpp"

namespace throng::exports {
namespace {

using namespace render;

constexpr std::array kMapped{"density", "direction", "time_to_exit"};
constexpr std::array kMappedChanges{"density", "time_to_exit"};
constexpr std::size_t kMostFeatured = 6;

std::string exitMapName(std::size_t number) {
    return number == 0 ? "exit_map.png" : std::format("exit_map_{}.png", number + 1);
}

std::string mapName(const study::Design& design, std::size_t layout, const std::string& field, bool change) {
    return std::format("{}/{}{}.png", folderOf(design, layout), change ? "difference_" : "", field);
}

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

Figure changeMap(const StudyMaps& maps, const Differences& differences, std::size_t layout,
                 const std::string& field) {
    const auto of = [&](const std::vector<study::Difference>& list) -> const study::Difference& {
        return *std::ranges::find(list, field, [](const study::Difference& one) { return one.mean.name; });
    };
    double greatest = 0;
    for (const auto& list : differences) greatest = std::max(greatest, greatestChange(of(list)));
    return maps.map(layout, 0, of(differences[layout]), greatest);
}

}  // namespace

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
    return pictures;
}

std::vector<Picture> layoutPictures(const StudyMaps& maps, const Differences& differences,
                                    std::size_t layout) {
    const study::Design& design = maps.study().design;
    std::vector<Picture> pictures;
    pictures.reserve(2 * kMapped.size());
    for (const char* field : kMapped) {
        pictures.push_back({mapName(design, layout, field, false), "", [=, &maps](std::ostream& out) {
                                const Figure figure = maps.map(layout, field);
                                writePage(out, ImageFormat::Png, figure, maps.textOf(figure, layout));
                            }});
    }
    if (layout == 0) return pictures;
    for (const char* field : kMappedChanges) {
        pictures.push_back(
            {mapName(design, layout, field, true), "", [=, &maps, &differences](std::ostream& out) {
                 const Figure figure = changeMap(maps, differences, layout, field);
                 writePage(out, ImageFormat::Png, figure, maps.textOf(figure, layout, 0));
             }});
    }
    return pictures;
}

std::vector<Gallery> galleriesOf(const StudyMaps& maps, const Differences& differences) {
    const study::Study& study = maps.study();
    const std::vector<std::size_t> layouts = study.featured(study.design.confirms ? 4 : kMostFeatured);
    const auto panel = [&](std::size_t layout, const Figure& figure) {
        return Picture{"",
                       study.design.layouts[layout].name +
                           (study.ensembles[layout].times ? "" : " (people left inside)"),
                       [figure](std::ostream& out) { writePanel(out, figure); }};
    };
    std::vector<Gallery> galleries;
    for (const char* field : kMapped) {
        Gallery& gallery = galleries.emplace_back(detail::capitalised(styleOf(field)->title));
        for (const std::size_t layout : layouts)
            gallery.panels.push_back(panel(layout, maps.map(layout, field)));
    }
    if (layouts.size() < 2) return galleries;
    for (const char* field : kMappedChanges) {
        Gallery& gallery = galleries.emplace_back(
            std::format("Change in {} from “{}”", styleOf(field)->title, study.design.layouts[0].name));
        for (const std::size_t layout : std::span(layouts).subspan(1))
            gallery.panels.push_back(panel(layout, changeMap(maps, differences, layout, field)));
    }
    return galleries;
}

std::vector<std::string> pictureNamesOf(const study::Design& design) {
    std::vector<std::string> names{"times.png", "curves.png"};
    for (std::size_t layout = 0; layout < design.layouts.size(); ++layout) {
        names.push_back(exitMapName(layout));
        for (const char* field : kMapped) names.push_back(mapName(design, layout, field, false));
        for (const char* field : kMappedChanges) names.push_back(mapName(design, layout, field, true));
    }
    return names;
}

}  // namespace throng::exports
