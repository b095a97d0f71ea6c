#include "ui/document/part_tree.hpp"

#include <QStringList>
#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "core/scenario/names.hpp"

namespace throng::gui {
namespace {

constexpr std::array kListedKinds{Kind::Exit,  Kind::Door,  Kind::Stair, Kind::Level,  Kind::Lift,
                                  Kind::Room,  Kind::Crowd, Kind::Via,   Kind::Refuge, Kind::Zone,
                                  Kind::Smoke, Kind::Line,  Kind::Area,  Kind::Floor,  Kind::Obstacle};

using PartsByKind = std::map<Kind, std::vector<Item>>;

/// By level, the storey under which it is listed: itself, or for a landing the one whose plan shows it.
std::vector<std::size_t> listingLevels(const Scenario& scenario) {
    std::vector<std::size_t> listing(std::max<std::size_t>(1, scenario.levels.size()));
    std::iota(listing.begin(), listing.end(), 0);
    if (scenario.levels.empty()) return listing;
    for (const detail::Storey& storey : detail::storeysOf(scenario)) {
        for (const std::size_t surface : storey.surfaces) {
            if (surface < listing.size()) listing[surface] = storey.level;
        }
    }
    return listing;
}

/// Its group tells its kind, but not whether a flight is a ramp or an escalator.
QString shortLabelOf(const Scenario& scenario, Item item) {
    const QString label = QString::fromStdString(labelOf(scenario, item));
    const bool isUsual = item.kind != Kind::Stair || scenario.stairs[item.index].kind == Flight::Kind::Stair;
    return isUsual && item.kind != Kind::Floor && label.contains(": ") ? label.section(": ", 1) : label;
}

/// So that "buro" finds "Büro".
QString withoutAccents(const QString& text) {
    return text.normalized(QString::NormalizationForm_D).removeIf([](QChar letter) {
        return letter.isMark();
    });
}

class TreeGrower {
public:
    TreeGrower(const Scenario& scenario, const QString& search)
        : scenario_(scenario), words_(withoutAccents(search).split(' ', Qt::SkipEmptyParts)) {}

    void addSetting(Item item) {
        const QString label = QString::fromStdString(labelOf(scenario_, item));
        if (exists(scenario_, item) && matches(label)) add(0, {.item = item, .text = label});
    }

    void addStorey(std::size_t level, const PartsByKind& parts) {
        const QString name = QString::fromStdString(detail::levelName(scenario_, level));
        std::map<Kind, std::vector<Item>> found;
        std::size_t count = 0;
        std::size_t total = 0;
        for (const auto& [kind, items] : parts) {
            const QString context = QString::fromStdString(pluralOf(kind)) + ' ' + name + ' ';
            std::ranges::copy_if(items, std::back_inserter(found[kind]), [&](Item item) {
                return words_.isEmpty() ||
                       matches(context + QString::fromStdString(labelOf(scenario_, item)));
            });
            count += found[kind].size();
            total += items.size();
        }
        if (count == 0 && !matches(name)) return;
        const int storey =
            scenario_.levels.empty()
                ? 0
                : add(0, {PartRow::Role::Storey, {Kind::Level, level}, name, countText(count, total)});
        for (const Kind kind : kListedKinds) {
            if (found[kind].empty()) continue;
            const int group = add(storey, {PartRow::Role::Group,
                                           {kind, 0, level},
                                           QString::fromStdString(detail::capitalised(pluralOf(kind))),
                                           countText(found[kind].size(), parts.at(kind).size())});
            for (const Item item : found[kind])
                add(group, {.item = item, .text = shortLabelOf(scenario_, item)});
        }
    }

    std::vector<PartRow> take() { return std::move(rows_); }

private:
    static QString countText(std::size_t count, std::size_t total) {
        return count == total ? QString::number(total) : QString("%1 of %2").arg(count).arg(total);
    }

    [[nodiscard]] bool matches(const QString& text) const {
        const QString plain = withoutAccents(text);
        return std::ranges::all_of(
            words_, [&](const QString& word) { return plain.contains(word, Qt::CaseInsensitive); });
    }

    int add(int parent, PartRow row) {
        const auto index = static_cast<int>(rows_.size());
        row.parent = parent;
        row.place = static_cast<int>(rows_[parent].children.size());
        rows_[parent].children.push_back(index);
        rows_.push_back(std::move(row));
        return index;
    }

    const Scenario& scenario_;
    QStringList words_;
    std::vector<PartRow> rows_{1};
};

}  // namespace

std::vector<PartRow> partTreeOf(const Scenario& scenario, const QString& search) {
    const std::vector<std::size_t> listing = listingLevels(scenario);
    std::vector<PartsByKind> parts(listing.size());
    for (const Item item : allPartsOf(scenario))
        parts[listing[levelOf(scenario, item).value_or(0)]][item.kind].push_back(item);
    std::vector<std::size_t> storeys;
    for (std::size_t level = listing.size(); level-- > 0;) {
        if (listing[level] == level) {
            storeys.push_back(level);
        } else {
            parts[listing[level]][Kind::Level].push_back({Kind::Level, level});
        }
    }
    if (!scenario.levels.empty())
        std::ranges::stable_sort(storeys, std::greater(),
                                 [&](std::size_t level) { return scenario.levels[level].elevation; });

    TreeGrower grower(scenario, search);
    for (const Kind kind : {Kind::Whole, Kind::Model, Kind::Background}) grower.addSetting({kind});
    for (std::size_t i = 0; i < scenario.profiles.size(); ++i) grower.addSetting({Kind::Profile, i});
    for (const std::size_t level : storeys) grower.addStorey(level, parts[level]);
    return grower.take();
}

}  // namespace throng::gui
