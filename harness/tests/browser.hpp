// A headless Chromium, driven through its DevTools pipe with real mouse and key events.
#pragma once

#include "base/descriptor.hpp"
#include "support.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace mpirepro::testing {

class Browser {
public:
    Browser() {
        start();
        const Json target = call("Target.createTarget", {{"url", "about:blank"}});
        session_ = call("Target.attachToTarget",
                        {{"targetId", target["targetId"]}, {"flatten", true}})["sessionId"];
        for (const char* domain : {"Page.enable", "Network.enable", "Log.enable"})
            call(domain);
        call("Emulation.setDeviceMetricsOverride",
             {{"width", 1366}, {"height", 768}, {"deviceScaleFactor", 1}, {"mobile", false}});
    }
    // Chromium ends when its pipe does.
    ~Browser() {
        shutdown(pipe_.get(), SHUT_RDWR);
        waitpid(process_, nullptr, 0);
    }
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;

    Json call(const std::string& method, const Json& parameters = Json::object()) {
        Json request{{"id", ++last_id_}, {"method", method}, {"params", parameters}};
        if (!session_.empty())
            request["sessionId"] = session_;
        const std::string text = request.dump();
        send(pipe_.get(), text.c_str(), text.size() + 1, MSG_NOSIGNAL);
        for (;;) {
            Json message = receive();
            if (message.contains("error"))
                throw std::runtime_error(method + ": " + message.dump());
            if (message.value("id", 0) == last_id_)
                return message["result"];
            events_.push_back(std::move(message));
        }
    }

    // The parameters of each event of that name since the last `open`.
    std::vector<Json> events(std::string_view method) const {
        std::vector<Json> found;
        for (const Json& event : events_)
            if (event.value("method", "") == method)
                found.push_back(event["params"]);
        return found;
    }

    void await(std::string_view method, const std::function<bool(const Json&)>& is_wanted) {
        while (std::ranges::none_of(events(method), is_wanted))
            events_.push_back(receive());
    }

    void open(const std::filesystem::path& file) {
        events_.clear();
        call("Page.navigate", {{"url", "file://" + file.string()}});
        await("Page.frameStoppedLoading", [this](const Json&) { return count("main") > 0; });
    }

    Json evaluate(const std::string& expression) {
        const Json answer =
            call("Runtime.evaluate", {{"expression", expression}, {"returnByValue", true}});
        if (answer.contains("exceptionDetails"))
            throw std::runtime_error(expression + ": " + answer["result"].dump());
        return answer["result"].value("value", Json());
    }

    int count(const std::string& selector) { return evaluate(all(selector) + ".length"); }

    // What a reader can see of the elements, one after another.
    std::string text(const std::string& selector) {
        return evaluate(all(selector) +
                        ".filter(e => e.checkVisibility()).map(e => e.innerText).join('\\n')");
    }

    // Of the first line of the first element with that text, once it is scrolled into the window.
    Json rectangle(const std::string& selector, const std::string& with_text = "") {
        return evaluate(fmt::format("(e => (e.scrollIntoView({{block: 'nearest'}}), "
                                    "e.getClientRects()[0].toJSON()))"
                                    "({}.find(e => e.innerText.includes({})))",
                                    all(selector), Json(with_text).dump()));
    }

    void click(const std::string& selector, const std::string& with_text = "") {
        const Json box = rectangle(selector, with_text);
        for (const char* type : {"mousePressed", "mouseReleased"})
            call("Input.dispatchMouseEvent",
                 {{"type", type},
                  {"x", box["x"].get<double>() + box["width"].get<double>() / 2},
                  {"y", box["y"].get<double>() + box["height"].get<double>() / 2},
                  {"button", "left"},
                  {"clickCount", 1}});
    }

    enum Key : std::uint8_t { tab = 9, enter = 13, escape = 27 };
    void press(Key key) {
        const std::string name = key == tab ? "Tab" : key == enter ? "Enter" : "Escape";
        for (const char* type : {"keyDown", "keyUp"})
            call("Input.dispatchKeyEvent", {{"type", type},
                                            {"key", name},
                                            {"windowsVirtualKeyCode", key},
                                            {"text", key == enter ? "\r" : ""}});
    }

private:
    static std::string all(const std::string& selector) {
        return fmt::format("[...document.querySelectorAll({})]", Json(selector).dump());
    }

    // It reads commands from descriptor 3, and answers on 4. As root it refuses to use its sandbox.
    void start() {
        std::array<int, 2> ends{};
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
            throw std::runtime_error("cannot make a pipe for Chromium");
        pipe_ = Descriptor(ends[0]);
        const Descriptor theirs(ends[1]);
        const timeval patience{.tv_sec = 120};
        setsockopt(pipe_.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
        std::string script = fmt::format(
            "cd {} && HOME=$PWD exec chromium --headless --remote-debugging-pipe --disable-gpu "
            "--disable-quic --no-first-run --disable-background-networking --disable-sync "
            "--disable-component-update --host-resolver-rules='MAP * ~NOTFOUND' "
            "--user-data-dir=profile {} 3<&0 4>&0 >log 2>&1",
            shell_word(home_.folder()), geteuid() == 0 ? "--no-sandbox" : "");
        std::string shell = "sh";
        std::string option = "-c";
        const std::array<char*, 4> arguments{shell.data(), option.data(), script.data()};
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, theirs.get(), STDIN_FILENO);
        const int error =
            posix_spawnp(&process_, "sh", &actions, nullptr, arguments.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        if (error != 0)
            throw std::runtime_error("cannot start a shell for Chromium");
    }

    Json receive() {
        while (unread_.find('\0') == std::string::npos) {
            std::array<char, 65'536> bytes{};
            const ssize_t size = read(pipe_.get(), bytes.data(), bytes.size());
            if (size <= 0)
                throw std::runtime_error("Chromium does not answer:\n" + home_.read("log"));
            unread_.append(bytes.data(), static_cast<std::size_t>(size));
        }
        const std::size_t end = unread_.find('\0');
        Json message = Json::parse(unread_.substr(0, end));
        unread_.erase(0, end + 1);
        return message;
    }

    Sandbox home_;
    Descriptor pipe_;
    pid_t process_ = 0;
    std::string session_;
    int last_id_ = 0;
    std::string unread_;
    std::vector<Json> events_;
};

} // namespace mpirepro::testing
