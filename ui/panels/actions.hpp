#pragma once

#include <QAction>
#include <QIcon>
#include <functional>

namespace throng::gui {

/// From resources/icons, in the text colour of whichever theme is on.
QIcon iconNamed(const QString& name);

struct Command {
    QString text;
    QString icon;
    QString keys;
    QString tip;
};

/// Its object name is its text without "&" and "…", and its tooltip names its shortcut.
QAction* makeAction(QObject* owner, const Command& command, const std::function<void()>& act);

/// The path itself, or else with the first number after it that makes it new.
QString unusedName(const QString& path);

/// Shows text, which may hold users' names, as it is.
void showError(QWidget* parent, const QString& headline, const QString& details);

}  // namespace throng::gui
