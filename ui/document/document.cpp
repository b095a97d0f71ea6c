#include "ui/document/document.hpp"

#include <QElapsedTimer>
#include <QFileInfo>
#include <QSaveFile>
#include <utility>

#include "core/scenario/catalogue.hpp"
#include "core/scenario/scenario_file.hpp"
#include "core/scenario/validation.hpp"

namespace throng::gui {

class Document::Step : public QUndoCommand {
public:
    struct State {
        Snapshot scenario;
        Item selection;
    };

    Step(Document& document, const QString& text, State before, State after, const void* series)
        : QUndoCommand(text),
          document_(document),
          before_(std::move(before)),
          after_(std::move(after)),
          series_(series) {
        age_.start();
    }

    void undo() override { document_.settle(before_.scenario, before_.selection); }
    void redo() override { document_.settle(after_.scenario, after_.selection); }
    [[nodiscard]] int id() const override { return series_ != nullptr ? 1 : -1; }

    bool mergeWith(const QUndoCommand* other) override {
        const auto& next = static_cast<const Step&>(*other);
        if (next.series_ != series_ || age_.restart() > 600) return false;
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

Document::Document() : settled_(std::make_shared<Scenario>()), shown_(settled_) {
    steps_.setUndoLimit(500);
}

void Document::preview(const Change& change) {
    auto draft = std::make_shared<Scenario>(*settled_);
    change(*draft);
    // What is past a limit could be saved, but never opened again.
    if (*draft == *shown_ || !detail::pastLimits(*draft).empty()) return;
    shown_ = std::move(draft);
    Q_EMIT changed();
}

void Document::cancelPreview() {
    if (std::exchange(shown_, settled_) != settled_) Q_EMIT changed();
}

void Document::commit(const QString& text, const void* series) {
    push(text, selection_, series);
}

void Document::edit(const QString& text, const Change& change, const void* series) {
    preview(change);
    commit(text, series);
}

void Document::add(const QString& text, const std::function<Item(Scenario&)>& change) {
    Item added;
    preview([&](Scenario& scenario) { added = change(scenario); });
    push(text, added, nullptr);
}

void Document::push(const QString& text, Item selection, const void* series) {
    if (*shown_ == *settled_) {
        cancelPreview();
    } else {
        steps_.push(new Step(*this, text, {settled_, selection_}, {shown_, selection}, series));
    }
}

void Document::settle(Snapshot snapshot, Item selection) {
    const bool isNew = shown_ != snapshot;
    settled_ = shown_ = std::move(snapshot);
    selection_ = selection.index < countOf(*shown_, selection.kind) ? selection : Item();
    if (isNew) Q_EMIT changed();
    Q_EMIT selected();
    Q_EMIT committed();
}

void Document::select(Item item) {
    if (std::exchange(selection_, item) != item) Q_EMIT selected();
}

void Document::replace(Scenario scenario, const QString& file) {
    scenario.model = detail::withDefaults(std::move(scenario.model));
    file_ = file;
    steps_.clear();
    Q_EMIT replaced();
    settle(std::make_shared<Scenario>(std::move(scenario)), {});
}

void Document::save(const QString& file) {
    const QFileInfo target(file);
    Scenario scenario = *settled_;
    if (auto& picture = scenario.background)
        picture->file = picture->file.lexically_proximate(target.filesystemAbsolutePath());
    saveText(file, toJson(scenario));
    file_ = target.absoluteFilePath();
    steps_.setClean();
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
