import { useEffect } from "preact/hooks";

export const canSpeak = "speechSynthesis" in window;

/** Says the sentences whenever they change, and falls silent when there are none. */
export function useSpeech(sentences: string[]) {
  const text = sentences.join("\n");
  useEffect(() => {
    if (!text) return;
    // Other voices send the text to a server.
    const voice = speechSynthesis.getVoices().find(({ lang, localService }) => localService && lang.startsWith("en"));
    for (const sentence of text.split("\n"))
      speechSynthesis.speak(
        Object.assign(new SpeechSynthesisUtterance(sentence), { lang: "en", rate: 0.9, voice: voice ?? null }),
      );
    return () => speechSynthesis.cancel();
  }, [text]);
}
