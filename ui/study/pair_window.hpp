#pragma once

#include <QCheckBox>
#include <QProgressBar>
#include <QPushButton>

#include "ui/export/exports.hpp"
#include "ui/jobs/pair_job.hpp"
#include "ui/panels/controls.hpp"
#include "ui/study/pair_clock.hpp"
#include "ui/study/pair_view.hpp"

namespace throng::gui {

/// Two runs side by side, with the controls of what they show and their export.
class PairWindow : public QWidget {
    Q_OBJECT

public:
    /// `first` is how it starts, and has the cells and the time window. The names of exports start with
    /// `stem`.
    PairWindow(std::array<PairSide, 2> sides, render::PairSpec first, QString stem, QWidget& parent);

    [[nodiscard]] const std::array<PairSide, 2>& sides() const { return job_.sides(); }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addControls();
    void addCommands();
    void open();
    void listLevels();
    [[nodiscard]] render::PairSpec spec() const;
    void respecify();
    void showScene(const scene::PairScene& scene, const render::PairSpec& spec);
    void cancel();

    /// With a `share`, which is negative if it is unknown, something is under way and can be cancelled.
    void say(const QString& text, std::optional<double> share = {});
    void fail(const QString& why);

    [[nodiscard]] exports::Request requestFor(exports::Product product, const QString& file) const;
    void exportAs(exports::Product product);

    render::PairSpec first_;
    QString stem_;
    PairJob job_;
    Worker writer_;
    std::optional<render::PairSpec> shown_;
    bool awaited_ = false;  ///< a scene for other settings is being made

    QToolBar* controls_ = new QToolBar;
    QComboBox* field_ = new QComboBox;
    QComboBox* level_ = new QComboBox;
    QCheckBox* people_ = new QCheckBox("People");
    QAction* inSpace_ = nullptr;
    QList<QAction*> levelControls_;
    QList<QAction*> exports_;
    PairView* view_ = new PairView;
    PairClock* clock_ = new PairClock;
    QLabel* status_ = makeNote();
    QProgressBar* bar_ = new QProgressBar;
    QPushButton* cancel_ = new QPushButton("Cancel");
};

}  // namespace throng::gui
