import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;

/** burner.c for the JVM. It allocates as it works, which keeps the compiler and collector threads busy too. */
public class Burner {
    public static void main(String[] args) throws Exception {
        long ms = Long.parseLong(args[1]);
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (int line = 0; line < 16; line++) input.readLine();
        System.out.println("7 5");
        while (input.readLine() != null && input.readLine() != null && input.readLine() != null) {
            if (args[0].equals("sleep")) {
                Thread.sleep(ms);
            } else {
                long end = threads.getCurrentThreadCpuTime() + ms * 1_000_000;
                while (threads.getCurrentThreadCpuTime() < end) {
                    HashMap<Integer, String> garbage = new HashMap<>();
                    for (int i = 0; i < 200; i++) garbage.put(i, Integer.toString(i));
                }
            }
            System.out.println("SURFACE");
        }
    }
}
