import { useState } from "preact/hooks";
import { type Address, formatFragment } from "../address";
import { messageOf } from "../core/message";
import { open, type Page } from "../session";

/** Goes to an address only if the core accepts it. Otherwise it gives the core's message, until the page moves on. */
export function useAttempt({ core, address, go }: Page) {
  const [refusal, setRefusal] = useState<{ at: string; message: string }>();
  const at = formatFragment(address);
  const attempt = (make: () => Address) => {
    try {
      go(open(core, make()).address, "tap");
      setRefusal(undefined);
    } catch (error) {
      setRefusal({ at, message: messageOf(error) });
    }
  };
  return [refusal?.at === at ? refusal.message : undefined, attempt] as const;
}
