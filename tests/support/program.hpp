#pragma once

#include <QProcess>
#include <csignal>
#include <string>
#include <vector>

namespace throng::test {

struct Ending {
    int status = 0;
    std::string out;
    std::string error;
};

/// The program, with an empty environment: no display, and nothing activated.
class Program {
public:
    explicit Program(const std::vector<std::string>& arguments, const QString& program = THRONG_PROGRAM) {
        QStringList list;
        for (const std::string& argument : arguments) list << QString::fromStdString(argument);
        process_.setEnvironment({"LANG=C"});
        process_.start(program, list);
    }

    void send(int signal) { ::kill(static_cast<pid_t>(process_.processId()), signal); }

    Ending wait() {
        const bool exited = process_.waitForFinished(-1) && process_.exitStatus() == QProcess::NormalExit;
        return {exited ? process_.exitCode() : -1, process_.readAllStandardOutput().toStdString(),
                process_.readAllStandardError().toStdString()};
    }

private:
    QProcess process_;
};

inline Ending call(const std::vector<std::string>& arguments, const QString& program = THRONG_PROGRAM) {
    return Program(arguments, program).wait();
}

}  // namespace throng::test
