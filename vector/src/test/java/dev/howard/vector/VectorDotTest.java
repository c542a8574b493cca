package dev.howard.vector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.sparse.DotProduct;
import dev.howard.sparse.DotProducts;
import java.util.Random;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;

final class VectorDotTest {
    @Test
    void theTrialIsAService() {
        assertThat(ServiceLoader.load(DotProduct.Provider.class))
                .singleElement()
                .isInstanceOf(VectorTrial.class);
    }

    @Test
    void theKernelGivesTheScalarBitsAtEveryLengthAndOffset() {
        DotProduct dot = VectorTrial.kernel().orElseThrow();
        Random random = new Random(1);
        double[] a = random.doubles(80, -1, 1).toArray();
        double[] b = random.doubles(80, -1e6, 1e6).toArray();
        for (int length = 0; length < 70; length++) {
            for (int offset = 0; offset < 5; offset++) {
                assertThat(dot.of(a, offset, b, 4 - offset, length))
                        .isEqualTo(DotProducts.scalar(a, offset, b, 4 - offset, length));
            }
        }
    }
}
