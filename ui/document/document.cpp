#include "ui/document/document.hpp"

#include <QElapsedTimer>
#include <QFileInfo>
#include <QSaveFile>
#include <algorithm>
#include <utility>

#include "core/scenario/catalogue.hpp"
#include "core/scenario/scenario_file.hpp"
#include "core/scenario/validation.hpp"

namespace throng::gui {
namespace {

/// The level of the same name after a change. Or else it was renamed, or the nearest below takes its place.
std::size_t sameLevel(const Scenario& before, std::size_t level, const Scenario& after) {
    if (before.levels.empty() || after.levels.empty()) return 0;
    const std::string& name = before.levels[level].name;
    if (level < after.levels.size() && after.levels[level].name == name) return level;
    if (const auto found = detail::findLevel(after, name)) return *found;
    if (before.levels.size() == after.levels.size()) return level;
    return detail::levelIndex(after, before.levels[storeyBelow(before, level).value_or(level)].name);
}

/// `level` if the item is on show there.
std::size_t levelToShow(const Scenario& scenario, Item item, std::size_t level) {
    if (!exists(scenario, item) || isOnShow(scenario, storeyOf(scenario, level), item)) return level;
    const std::size_t own = levelOf(scenario, item).value_or(level);
    return storeyShowing(scenario, own).value_or(own);
}

/// The same items. If any of them is on show, so is the primary one.
Selection withPrimaryOnShow(const Scenario& scenario, const detail::Storey& storey,
                            const Selection& selection) {
    const auto isShown = [&](Item item) { return isOnShow(scenario, storey, item); };
    const auto shown = std::ranges::find_if(selection.items(), isShown);
    return isShown(selection.primary()) || shown == selection.items().end()
               ? selection
               : Selection(selection.items(), *shown);
}

}  // namespace

class Document::Step : public QUndoCommand {
public:
    struct State {
        Snapshot scenario;
        Selection selection;
        std::size_t level = 0;
    };

    Step(Document& document, const QString& text, State before, State after, const void* series)
        : QUndoCommand(text),
          document_(document),
          before_(std::move(before)),
          after_(std::move(after)),
          series_(series) {
        age_.start();
    }

    void undo() override { document_.settle(before_.scenario, before_.selection, before_.level); }
    void redo() override { document_.settle(after_.scenario, after_.selection, after_.level); }
    [[nodiscard]] int id() const override { return series_ != nullptr ? 1 : -1; }

    bool mergeWith(const QUndoCommand* other) override {
        const auto& next = static_cast<const Step&>(*other);
        if (next.series_ != series_ || next.before_.level != after_.level ||
            next.before_.selection != after_.selection || age_.restart() > 600)
            return false;
        after_ = next.after_;
        return true;
    }

private:
    Document& document_;
    State before_;
    State after_;
    const void* series_;
    QElapsedTimer age_;
};

Document::Document() : settled_(std::make_shared<Scenario>()), shown_(settled_), steps_(newSteps()) {}

std::unique_ptr<QUndoStack> Document::newSteps() const {
    auto steps = std::make_unique<QUndoStack>();
    steps->setUndoLimit(500);
    connect(steps.get(), &QUndoStack::indexChanged, this, &Document::stepsChanged);
    return steps;
}

Snapshot Document::draftOf(const Change& change) const {
    auto draft = std::make_shared<Scenario>(*settled_);
    change(*draft);
    // What is past a limit could be saved, but never opened again.
    return *draft == *shown_ || !detail::pastLimits(*draft).empty() ? shown_ : draft;
}

void Document::preview(const Change& change) {
    const Snapshot draft = draftOf(change);
    if (std::exchange(shown_, draft) != draft) Q_EMIT changed();
}

void Document::cancelPreview() {
    if (std::exchange(shown_, settled_) != settled_) Q_EMIT changed();
}

void Document::commit(const QString& text, const void* series) {
    push(text, shown_, selection_, series);
}

void Document::edit(const QString& text, const Change& change, const void* series) {
    push(text, draftOf(change), selection_, series);
}

void Document::add(const QString& text, const std::function<Selection(Scenario&)>& change) {
    Selection added;
    const Snapshot draft = draftOf([&](Scenario& scenario) { added = change(scenario); });
    push(text, draft, added, nullptr);
}

void Document::push(const QString& text, const Snapshot& draft, const Selection& selection,
                    const void* series) {
    if (*draft == *settled_) {
        cancelPreview();
        return;
    }
    const std::size_t after = levelToShow(*draft, selection.primary(), sameLevel(*settled_, level(), *draft));
    steps_->push(new Step(*this, text, {settled_, selection_, level()}, {draft, selection, after}, series));
}

void Document::settle(Snapshot snapshot, const Selection& selection, std::size_t level) {
    const bool isNew = shown_ != snapshot;
    const bool isElsewhere =
        level != storey_.level || detail::levelName(*snapshot, level) != detail::levelName(*settled_, level);
    settled_ = shown_ = std::move(snapshot);
    storey_ = storeyOf(*shown_, level);
    selection_ = selection.narrowed([this](Item item) { return exists(*shown_, item); });
    if (isNew) Q_EMIT changed();
    if (isElsewhere) Q_EMIT levelShown();
    Q_EMIT selected();
    Q_EMIT committed();
}

void Document::select(Item item) {
    choose(item);
}

void Document::selectSeveral(const std::vector<Item>& items, Item primary) {
    const Selection selection(items, primary);
    choose(selection.primary() == primary
               ? selection
               : withPrimaryOnShow(*settled_, storey_, {items, selection_.primary()}));
}

void Document::choose(Selection selection) {
    if (selection_ == selection) return;
    showLevel(levelToShow(*settled_, selection.primary(), level()));
    selection_ = std::move(selection);
    Q_EMIT selected();
}

void Document::showLevel(std::size_t level) {
    if (level == storey_.level || level >= settled_->levels.size()) return;
    cancelPreview();
    storey_ = storeyOf(*settled_, level);
    const bool changes = selection_.isSeveral() || !isOnShow(*settled_, storey_, selection());
    selection_ = withPrimaryOnShow(*settled_, storey_, selection_);
    if (!isOnShow(*settled_, storey_, selection())) selection_ = {};
    Q_EMIT levelShown();
    if (changes) Q_EMIT selected();
}

void Document::replace(Scenario scenario, const QString& file) {
    scenario.model = detail::withDefaults(std::move(scenario.model));
    // Variants of one building are looked at on the same level.
    const std::size_t shown = detail::levelIndex(scenario, detail::levelName(*settled_, level()));
    file_ = file;
    steps_->clear();
    Q_EMIT replaced();
    settle(std::make_shared<Scenario>(std::move(scenario)), {}, shown);
}

Document::Parked Document::park() {
    return {settled_, file_, selection_, level(), std::exchange(steps_, newSteps())};
}

void Document::resume(Parked parked) {
    file_ = parked.file;
    if (!parked.steps) {
        parked.steps = newSteps();
        parked.steps->resetClean();
    }
    steps_ = std::move(parked.steps);
    Q_EMIT replaced();
    settle(parked.scenario, parked.selection, parked.level);
    Q_EMIT stepsChanged();
}

void Document::save(const QString& file) {
    const QFileInfo target(file);
    Scenario scenario = *settled_;
    if (auto& picture = scenario.background)
        picture->file = picture->file.lexically_proximate(target.filesystemAbsolutePath());
    for (SmokeSource& source : scenario.smoke) {
        if (!source.fds.empty()) source.fds = source.fds.lexically_proximate(target.filesystemAbsolutePath());
    }
    saveText(file, toJson(scenario));
    file_ = target.absoluteFilePath();
    steps_->setClean();
    Q_EMIT saved();
}

bool runsAlike(const Scenario& a, const Scenario& b) {
    // All counts that is not named here, so that a new member cannot be forgotten.
    const auto essence = [](Scenario scenario) {
        scenario.background.reset();
        scenario.gauges = {};
        scenario.model = detail::withDefaults(scenario.model);
        return scenario;
    };
    return essence(a) == essence(b);
}

void saveText(const QString& file, const std::string& text) {
    QSaveFile out(file);
    if (!out.open(QIODevice::WriteOnly) || out.write(text.data(), std::ssize(text)) < 0 || !out.commit())
        throw std::runtime_error(
            QString("%1 cannot be written: %2").arg(file, out.errorString()).toStdString());
}

}  // namespace throng::gui
