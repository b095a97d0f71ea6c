#pragma once

#include <QWidget>
#include <functional>

#include "ui/jobs/results.hpp"
#include "ui/panels/controls.hpp"

namespace throng::gui {

/// What to show of a run.
class ViewPanel : public QWidget {
public:
    explicit ViewPanel(Results& results);

private:
    using Test = std::function<bool(const Inspection&)>;

    void addFieldControls();
    void addCellControls();
    void addPeopleControls();
    void addMeasureControls();

    /// Each makes a control that shows `get` and calls `set`, and that is greyed unless `applies`.
    template <typename Get, typename Set>
    QWidget* check(const QString& label, const QString& tip, const Get& get, const Set& set,
                   const Test& applies = {});
    template <typename Get, typename Set>
    QWidget* choice(const QStringList& entries, const Get& get, const Set& set, const Test& applies = {});
    template <typename Get, typename Set>
    QWidget* number(const detail::Range& range, double step, const Get& get, const Set& set,
                    const Test& applies = {});

    void change(const std::function<void(Inspection&)>& change);
    void follow(QWidget* control, const Test& applies, const std::function<void(const Inspection&)>& show);
    [[nodiscard]] render::ColourScale scale() const;
    [[nodiscard]] double end() const;

    Results& results_;
    QFormLayout* form_;
};

}  // namespace throng::gui
