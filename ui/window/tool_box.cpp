#include "ui/window/tool_box.hpp"

#include <QActionGroup>
#include <QSettings>

#include "ui/panels/actions.hpp"
#include "ui/tools/opening_tool.hpp"
#include "ui/tools/outline_tool.hpp"
#include "ui/tools/player_tool.hpp"
#include "ui/tools/room_tool.hpp"
#include "ui/tools/ruler_tool.hpp"
#include "ui/tools/select_tool.hpp"
#include "ui/tools/stair_tool.hpp"

namespace throng::gui {

ToolBox::ToolBox(Workspace& workspace, ToolSettings& settings, PlanView& view, QToolBar& bar, QMenu& menu)
    : workspace_(workspace), settings_(settings), view_(view) {
    hint_->setAccessibleName("Hint");
    hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    typed_->setAccessibleName("Dimension");
    typed_->setToolTip(
        "Type while you draw, and press Enter: a length (4), a size (4 x 2.5),\na length and angle (4 < 90), "
        "or a point (4, 2.5)");
    typed_->setFixedWidth(fontMetrics().horizontalAdvance("True length: 12") + 30);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 0, 6, 0);
    row->addWidget(hint_, 1);
    addSettings(*row);
    setFixedHeight(2 * fontMetrics().lineSpacing() + 4);

    connectTyping();
    connect(&view, &PlanView::refused, this, &ToolBox::showHint);
    for (const auto signal : {&Document::selected, &Document::levelShown})
        connect(&workspace.document, signal, this, [this] { showHint({}); });
    addTools(bar, menu);
}

void ToolBox::addSettings(QBoxLayout& row) {
    size_->setAccessibleName("Tool size");
    size_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(size_, &NumberBox::valueChanged, this, [this](double value) {
        if (sizeSetting_ != nullptr) *sizeSetting_ = value;
    });
    shape_->addItems({"Straight", "Dog-leg, left", "Dog-leg, right"});
    shape_->setAccessibleName("Stair shape");
    shape_->setToolTip("A dog-leg turns to the left or right of someone who goes up");
    shape_->setCurrentIndex(static_cast<int>(settings_.stairShape));
    shape_->hide();
    connect(shape_, &QComboBox::activated, this, [this](int index) {
        settings_.stairShape = static_cast<StairShape>(index);
        view_.setFocus();
        view_.refresh();
    });

    auto* grid = new QComboBox;
    grid->setAccessibleName("Grid");
    grid->setToolTip("Points snap to this grid and to walls. Hold Ctrl to turn both off.");
    for (const double step : {0.0, 0.05, 0.1, 0.25, 0.5, 1.0})
        grid->addItem(step > 0 ? QString("%1 m").arg(step) : "Off", step);
    grid->setCurrentIndex(std::max(0, grid->findData(QSettings().value("grid", settings_.grid).toDouble())));
    settings_.grid = grid->currentData().toDouble();
    connect(grid, &QComboBox::activated, this, [this, grid] {
        settings_.grid = grid->currentData().toDouble();
        QSettings().setValue("grid", settings_.grid);
        view_.refresh();
    });
    for (QWidget* part :
         std::initializer_list<QWidget*>{shape_, sizeLabel_, size_, typed_, new QLabel("Grid"), grid})
        row.addWidget(part);
}

void ToolBox::connectTyping() {
    connect(&view_, &PlanView::typed, this, [this](const QString& start) {
        if (!typed_->isEnabled()) return;
        typed_->setFocus();
        typed_->setText(start);
    });
    const auto leave = [this] {
        typed_->clear();
        view_.setFocus();
    };
    connect(typed_, &QLineEdit::returnPressed, this, [this, leave] {
        view_.useTool([&](Tool& tool) {
            tool.type(typed_->text());
            leave();
        });
    });
    QAction* escape = makeAction(typed_, {"Stop typing", "", "Esc"}, leave);
    escape->setShortcutContext(Qt::WidgetShortcut);
    typed_->addAction(escape);
}

void ToolBox::addTools(QToolBar& bar, QMenu& menu) {
    auto* group = new QActionGroup(this);
    const auto add = [&](const Command& command, std::unique_ptr<Tool> owned, const QString& sizeName = {},
                         double* size = nullptr) {
        Tool* tool = tools_.emplace_back(std::move(owned)).get();
        QAction* action = group->addAction(makeAction(this, command, [=, this] {
            tool_ = tool;
            sizeSetting_ = size;
            sizeLabel_->setText(sizeName);
            for (QWidget* part : std::initializer_list<QWidget*>{sizeLabel_, size_})
                part->setVisible(size != nullptr);
            view_.setTool(*tool);
            view_.setFocus();
        }));
        action->setCheckable(true);
        menu.addAction(action);
        if (!command.icon.isEmpty()) bar.addAction(action);
        return action;
    };
    using enum OutlineTool::Purpose;
    const auto outline = [&](OutlineTool::Purpose purpose) {
        return std::make_unique<OutlineTool>(workspace_, settings_, purpose);
    };
    QAction* select = add({"&Select", "select", "V", "Select, move and reshape"},
                          std::make_unique<SelectTool>(workspace_, settings_));
    add({"&Floor", "floor", "F", "Draw where people can walk"}, outline(Floor));
    add({"&Wall", "wall", "W", "Draw a wall on the floor"}, outline(Wall), "Thickness",
        &settings_.wallThickness);
    add({"&Gap", "gap", "G", "Cut a doorway through walls and obstacles"}, outline(Gap));
    add({"&Obstacle", "obstacle", "O", "Draw a pillar or furniture"}, outline(Obstacle));
    add({"&Door", "door", "D", "Put a door in an inner wall or a doorway"},
        std::make_unique<OpeningTool>(workspace_, settings_, Kind::Door, settings_.doorWidth), "Width",
        &settings_.doorWidth);
    add({"&Exit", "exit", "E", "Put an exit in a wall"},
        std::make_unique<OpeningTool>(workspace_, settings_, Kind::Exit, settings_.exitWidth), "Width",
        &settings_.exitWidth);
    add({"Exit &Area", "", "Shift+E"}, outline(ExitArea));
    add({"Roo&m", "room", "M", "Name a room, to put people in it and to see when it is clear"},
        std::make_unique<RoomTool>(workspace_, settings_));
    add({"&Crowd", "crowd", "C", "Draw where people start"}, outline(Crowd));
    const QAction* stair =
        add({"S&tair", "stair", "T", "Draw a stair to the level below"},
            std::make_unique<StairTool>(workspace_, settings_), "Width", &settings_.stairWidth);
    connect(stair, &QAction::toggled, shape_, &QWidget::setVisible);
    add({"L&ift", "lift", "I", "Put a lift's door in a wall"},
        std::make_unique<OpeningTool>(workspace_, settings_, Kind::Lift, settings_.liftWidth), "Width",
        &settings_.liftWidth);
    add({"Ref&uge", "refuge", "U", "Draw where those wait who cannot take the stairs"},
        outline(OutlineTool::Purpose::Refuge));
    add({"&Zone", "zone", "Z", "Draw slow floor, such as a few steps"}, outline(OutlineTool::Purpose::Zone));
    add({"Smo&ke", "", "K", "Draw an area with the same smoke throughout"},
        outline(OutlineTool::Purpose::Smoke));
    add({"&Line", "line", "L", "Draw a line that counts who crosses it"},
        outline(OutlineTool::Purpose::CountingLine));
    add({"Area", "area", "A", "Draw an area to measure density and speed in"},
        outline(OutlineTool::Purpose::MeasurementArea));
    add({"&Ruler", "ruler", "R", "Measure, or scale the background picture"},
        std::make_unique<RulerTool>(workspace_, settings_));
    QAction* steer = add({"Steer"}, std::make_unique<PlayerTool>(workspace_, settings_));
    menu.removeAction(steer);
    connect(&workspace_.runner, &Runner::changed, this, [this, select, steer] {
        const bool playing = workspace_.runner.isPlaying();
        if (playing != steer->isChecked()) (playing ? steer : select)->trigger();
        if (playing) view_.setFocus();
    });
    select->trigger();

    connect(&view_, &PlanView::escaped, this, [this, select] {
        if (select->isChecked()) workspace_.document.select({});
        workspace_.results.choose({});
        select->trigger();
    });
    connect(&workspace_.document, &Document::replaced, select, &QAction::trigger, Qt::QueuedConnection);
}

void ToolBox::showHint(const QString& refusal) {
    hint_->setText(refusal.isEmpty() ? tool_->hint() : refusal);
    hint_->setStyleSheet(refusal.isEmpty() ? "" : "color: #e5383b; font-weight: bold");
    typed_->setPlaceholderText(tool_->example());
    typed_->setEnabled(!tool_->example().isEmpty());
    if (sizeSetting_ != nullptr) size_->display(*sizeSetting_);
}

}  // namespace throng::gui
